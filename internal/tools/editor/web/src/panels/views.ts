// The views of an expression. Each has a button in the toolbar, one by each entry, and a tab in the panel.
import { mountSteps } from "../../../../page/steps.js";
import { mountTrace } from "../../../../page/trace.js";
import { button } from "../dom";
import type { Workspace } from "../files/workspace";
import type { Remarked } from "../protocol";
import type { Runner } from "../repl/runner";
import { mountDrawn } from "./drawn";
import { showOutline } from "./outline";
import { showWhy } from "./why";

export type Request = {
  /** It may be empty. */
  expression: string;
  /** Whether the user picked it, rather than the page. */
  isChosen: boolean;
  runner: Runner;
  workspace: Workspace;
  /** Opens the panel, and gives the element to fill. */
  open(): HTMLElement;
};

export type View = { name: string; help: string; needsExpression: boolean; show(request: Request): Promise<void> };

/** A page has no flags to advise. */
function withoutFlags(view: Remarked) {
  const reword = (remark: string) =>
    remark
      .replace(/ To unfold, add --all\.|raise --depth or |, or use --only NAME/, "")
      .replace(/raise --limit.*/, "step a smaller call.");
  return { ...view, remarks: view.remarks?.map(reword) };
}

function showTrace(request: Request, all = false): Promise<void> {
  const { expression, runner, open } = request;

  return runner.perform(
    "trace",
    () => ({ ...runner.entry(expression), all }),
    ({ view }) => {
      if (!view) return;
      const host = open();
      mountTrace(host, withoutFlags(view)).focus();
      const advising =
        host.querySelector(".remarks")?.children[view.remarks?.findIndex((remark) => remark.includes("--all")) ?? -1];
      advising?.append(
        " ",
        button("Unfold them", () => showTrace(request, true)),
      );
    },
  );
}

export const views: View[] = [
  {
    name: "Trace",
    help: "Show which function made which value",
    needsExpression: true,
    show: showTrace,
  },
  {
    name: "Step",
    help: "Show evaluation by substitution, a step at a time",
    needsExpression: true,
    show: ({ expression, runner, open }) =>
      runner.perform(
        "step",
        () => runner.entry(expression),
        ({ view }) => view && mountSteps(open(), withoutFlags(view)).focus(),
      ),
  },
  { name: "Outline", help: "Show which function uses which", needsExpression: false, show: showOutline },
  {
    name: "Draw",
    help: "Draw a value as boxes and pointers, or as a tree",
    needsExpression: true,
    show: ({ expression, runner, open }) =>
      runner.perform(
        "draw",
        () => runner.entry(expression),
        ({ view }) => view && mountDrawn(open(), expression, view),
      ),
  },
  { name: "Why", help: "Find the function at fault for a wrong answer", needsExpression: false, show: showWhy },
];
