// The search for the function at fault: a question at a time, and then the finding.
import "../../style/why.css";
import { withPictures } from "../../../../page/pictures.js";
import { mountView, pane } from "../../../../page/view.js";
import { askFor, button, h } from "../dom";
import type { Claim, Inquired, Viewed } from "../protocol";
import type { Request } from "./views";

/** Any other answer is the number of a wrong claim, from 1. */
const [allRight, unsure] = [0, -1];

export function showWhy(request: Request, reference = ""): Promise<void> {
  const { expression, runner, open } = request;

  const answer = (given: number) => runner.perform("answer", () => given, show);
  const chooseReference = () => askFor("Judge by a solution", "Its file", reference, (name) => showWhy(request, name));

  function show({ view }: Viewed<Inquired>) {
    if (!view) return;
    const code = (text: string) => h("pre", {}, ...withPictures(text, view.pictures));
    const row = ({ call, gave }: Claim, index: number) =>
      h(
        "li",
        {},
        h("div", {}, code(call), code(`gave ${gave}`)),
        button("Wrong", () => answer(index + 1), { ariaLabel: `Wrong: ${call}` }),
      );
    const isOne = view.claims?.length === 1;
    const parts = view.claims
      ? [
          h("p", {}, isOne ? "Is this right, for these arguments?" : "Is each of these right, for its arguments?"),
          h("ul", { className: "claims" }, ...view.claims.map(row)),
          button(isOne ? "Right" : "All right", () => answer(allRight)),
          button("Not sure", () => answer(unsure)),
        ]
      : [h("div", { className: "finding" }, code(view.report ?? ""))];
    const controls = [button("Reference…", chooseReference)];
    const content = [pane("inquiry", "why", ...parts).whole];
    mountView(open(), { title: expression || "The first test that fails" }, { kind: "why", controls, content }).focus();
  }

  return runner.perform("why", () => ({ ...runner.entry(expression), reference }), show);
}
