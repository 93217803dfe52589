import { completion } from "../code/assist";
import type { LanguageServer } from "../code/server";
import { button, h } from "../dom";
import type { Workspace } from "../files/workspace";
import type { Machine } from "../machine/machine";
import { announce } from "../notices";
import { views } from "../panels/views";
import { Prompt } from "./prompt";
import { Runner } from "./runner";
import { Transcript } from "./transcript";

/** The lower half of the page. show opens a view of an entry. */
export function replPane(
  machine: Machine,
  workspace: Workspace,
  server: LanguageServer,
  show: (view: string, entry: string) => void,
) {
  let isFollowing = true;
  let frame = 0;
  const follow = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => isFollowing && element.scrollTo(0, element.scrollHeight));
  };
  const transcript = new Transcript(follow);
  const runner = new Runner(machine, workspace, transcript);

  const echo = (entry: string) => {
    const offers = views.map(({ name }) =>
      button(name, () => show(name, entry), { ariaLabel: `${name} ${entry.slice(0, 60)}` }),
    );
    const isDefinition = /^\((define|struct|require)/.test(entry);
    const code = h("code", {}, entry);
    transcript.add(
      h("div", { className: "entry" }, code, h("span", { className: "offers" }, ...(isDefinition ? [] : offers))),
    );
  };
  const take = (entry: string) => {
    if (runner.isBusy) {
      announce("A program is still running. Stop it first.");
      return false;
    }
    // As in the terminal, ,trace EXPR shows a view.
    const [, command, argument = ""] = /^,(\w+)\s*(.*)/s.exec(entry) ?? [];
    const view = views.find(({ name }) => name.toLowerCase() === command);
    echo(view ? argument : entry);
    if (view) show(view.name, argument);
    else if (command)
      transcript.remark(`The commands here are ${views.map(({ name }) => `,${name.toLowerCase()}`).join(" ")}.`);
    else runner.evaluate(entry);
    return true;
  };
  const insideProgram = () => ({
    name: workspace.active?.name ?? "entry",
    before: `${workspace.active?.text ?? ""}\n`,
  });
  const prompt = new Prompt(take, completion(server, insideProgram));

  const status = h("div", { className: "status" }, "Loading shido… You can type already.");
  const element = h(
    "section",
    { className: "repl", ariaLabel: "REPL" },
    transcript.element,
    h("div", { className: "prompt" }, prompt.view.dom),
    status,
  );
  // Output stays put while the user is reading further up.
  let lastTop = 0;
  element.onscroll = () => {
    const isAtEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 40;
    isFollowing = isAtEnd || (isFollowing && element.scrollTop >= lastTop - 1);
    lastTop = element.scrollTop;
  };
  element.onclick = (event) => void (event.target === element && prompt.view.focus());
  element.addEventListener("load", follow, true);
  new ResizeObserver(follow).observe(element);
  machine.on("ready", () => status.remove());
  runner.busyChanged.on((isBusy) => {
    isFollowing ||= isBusy;
    element.classList.toggle("busy", isBusy);
    if (!isBusy && document.activeElement === document.body) prompt.view.focus();
  });
  return { element, prompt, runner };
}
