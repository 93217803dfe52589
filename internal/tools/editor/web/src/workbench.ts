// Puts the page together: the toolbar, the program, the REPL and the panel beside them.
import { expressionNear } from "./code/forms";
import { programPane } from "./code/pane";
import { LanguageServer } from "./code/server";
import { button, h } from "./dom";
import { examplesDialog } from "./files/examples";
import { filesDialog, takeFiles } from "./files/menu";
import { shareDialog } from "./files/share";
import type { Workspace } from "./files/workspace";
import type { Machine } from "./machine/machine";
import { announcer, attempt, dismiss, notices, notify } from "./notices";
import { runChecks } from "./panels/checks";
import { Side } from "./panels/side";
import { views } from "./panels/views";
import { World } from "./panels/world";
import type { Checks, Setup } from "./protocol";
import { replPane } from "./repl/pane";
import { settingsDialog } from "./settings";
import { splitter } from "./splitter";

export function buildWorkbench(setup: Setup, machine: Machine, workspace: Workspace) {
  const server = new LanguageServer(machine, workspace);
  const side = new Side();
  const program = programPane(workspace, server, setup.languages);
  const {
    element: repl,
    prompt,
    runner,
  } = replPane(machine, workspace, server, (name, entry) => show(name, entry, true));

  function show(name: string, expression: string, isChosen: boolean) {
    const view = views.find((each) => each.name === name);
    dismiss("view");
    if (!expression && view?.needsExpression)
      return notify("view", `Select an expression to ${name.toLowerCase()}, or type one in the REPL.`);
    const tab = (other: string) =>
      h(
        "span",
        { className: "tab" },
        button(other, () => show(other, expression, isChosen), { ariaCurrent: String(other === name) }),
      );
    const open = () =>
      side.open(
        name,
        views.map((each) => tab(each.name)),
      );
    attempt(() => view?.show({ expression, isChosen, runner, workspace, open }));
  }

  let wasInREPL = false;
  program.addEventListener("focusin", () => (wasInREPL = false));
  repl.addEventListener("focusin", () => (wasInREPL = true));
  function showAtCursor(name: string) {
    const state = workspace.active?.view.state;
    const { from = 0, to = 0 } = state?.selection.main ?? {};
    const chosen = (wasInREPL && (prompt.text.trim() || prompt.last)) || state?.sliceDoc(from, to).trim();
    show(name, chosen || expressionNear(state?.doc.toString() ?? "", from) || prompt.last, Boolean(chosen));
  }

  const endWorld = World.playAll(machine, (world, title) => {
    side.open("World", [h("b", {}, title)], () => world.send({ kind: "close" })).append(world.element);
    return () => world.element.isConnected && side.close();
  });

  const stop = button("Stop", () => runner.stop(), { className: "stop", title: "Ctrl+.", ariaDisabled: "true" });
  runner.busyChanged.on((isBusy) => {
    stop.ariaDisabled = String(!isBusy);
    if (!isBusy) endWorld();
  });
  const { checks } = setup;
  const check = (checks: Checks) =>
    runChecks(checks, runner, workspace, () => side.open("Checks", [h("b", {}, "Checks")]));
  const site = setup.mode === "site" ? location.origin + location.pathname : undefined;
  const menu = (label: string, open: () => unknown) =>
    button(label, () => attempt(open), { className: "quiet", ariaHasPopup: "dialog" });
  const group = (className: string, ...children: HTMLElement[]) =>
    h("div", { className: `group ${className}` }, ...children);
  const toolbar = h(
    "header",
    { className: "toolbar" },
    h("h1", {}, h("img", { src: "icon.svg", alt: "" }), h("span", {}, "shido")),
    group(
      "running",
      button("Run", () => runner.run(), { className: "primary run", title: "Ctrl+Enter" }),
      stop,
      button("Test", () => runner.test(), { className: "test", title: "Ctrl+Shift+Enter" }),
      ...(checks ? [button("Check", () => check(checks), { className: "check", title: "Try the checks" })] : []),
    ),
    group("views", ...views.map(({ name, help }) => button(name, () => showAtCursor(name), { title: help }))),
    group(
      "menus",
      menu("Files", () => filesDialog(workspace)),
      menu("Examples", () => examplesDialog(workspace)),
      menu("Share", () => shareDialog(workspace, site)),
      menu("Settings", () => settingsDialog(workspace.shelf)),
    ),
    h("a", { className: "full-page", href: location.pathname + location.hash, target: "_blank" }, "Open in shido"),
  );

  function nextPart(backwards: boolean) {
    const first = (part: HTMLElement, selector: string) => () => part.querySelector<HTMLElement>(selector)?.focus();
    const parts: [HTMLElement, () => void][] = [
      [toolbar, first(toolbar, "button")],
      [notices, first(notices, "button")],
      [program, () => workspace.active?.view.focus()],
      [repl, () => prompt.view.focus()],
      [side.element, first(side.element, ".panel [tabindex]")],
    ];
    const present = parts.filter(([part]) => part.offsetHeight > 0);
    const at = present.findIndex(([part]) => part.contains(document.activeElement));
    present.at((at + (backwards ? -1 : 1)) % present.length)?.[1]();
  }
  const shortcuts: Record<string, () => unknown> = {
    "Ctrl+Enter": () => runner.run(),
    "Ctrl+Shift+Enter": () => runner.test(),
    "Ctrl+.": () => runner.stop(),
    "Ctrl+s": () => workspace.active?.save(true),
    F9: () => showAtCursor("Trace"),
    F6: () => nextPart(false),
    "Shift+F6": () => nextPart(true),
  };
  const onKey = (event: KeyboardEvent) => {
    const action =
      shortcuts[`${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.shiftKey ? "Shift+" : ""}${event.key}`];
    if (!action || document.querySelector("dialog")) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  addEventListener("keydown", onKey, true);

  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    const files = [...event.dataTransfer.files];
    if (event.type === "drop") attempt(() => takeFiles(workspace, files));
  };
  addEventListener("dragover", onDrag, true);
  addEventListener("drop", onDrag, true);

  const column = h(
    "div",
    { className: "column" },
    program,
    splitter("Height of the program", "--above", "horizontal", 62),
    repl,
  );
  const desk = h(
    "div",
    { className: "desk" },
    column,
    splitter("Width of the program", "--beside", "vertical", 48),
    side.element,
  );
  document.body.replaceChildren(toolbar, h("main", {}, notices, desk, announcer));
}
