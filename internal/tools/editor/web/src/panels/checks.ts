// The visible checks of a site's rubric.
import { mountView, pane } from "../../../../page/view.js";
import { h } from "../dom";
import { count } from "../emitter";
import type { Workspace } from "../files/workspace";
import type { Checked, Checks, Verdict } from "../protocol";
import type { Runner } from "../repl/runner";

export function runChecks(checks: Checks, runner: Runner, workspace: Workspace, open: () => HTMLElement) {
  if (!workspace.active) return;
  return runner.perform(
    "check",
    () => ({ program: workspace.program(), checks }),
    (reply) => reply.failed || mountChecks(open(), reply),
  );
}

function question({ name, passed, feedback }: Verdict) {
  const [summary, ...details] = feedback.trimEnd().split("\n");
  const heading = h("h2", { className: passed ? "passed" : "failed" }, `${passed ? "✓" : "✗"} ${name}`);
  const lines = details.length > 0 ? h("pre", { tabIndex: 0 }, details.join("\n")) : "";
  return h("section", {}, heading, " ", summary ?? "", lines);
}

function mountChecks(host: HTMLElement, { remarks, questions }: Checked) {
  const title = `${questions.filter(({ passed }) => passed).length} of ${count(questions.length, "question")} passed`;
  const general = remarks ? h("pre", { tabIndex: 0 }, remarks) : "";
  const list = pane("questions", "checks", h("div", {}, general, ...questions.map(question))).whole;
  const frame = { title, remarks: ["This is not your mark: marking may use other checks too."] };
  mountView(host, frame, { kind: "checks", content: [list] }).focus();
}
