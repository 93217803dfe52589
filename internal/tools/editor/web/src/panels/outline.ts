import { mountView, pane } from "../../../../page/view.js";
import { button, h } from "../dom";
import { attempt } from "../notices";
import type { Definition, Outline } from "../protocol";
import type { Request } from "./views";

/** Outlines the function that a chosen expression calls, or else the file. */
export async function showOutline({ expression, isChosen, runner, workspace, open }: Request) {
  const program = workspace.program();
  const called = /^\(?(?:define \(?)?([^\s()]*)/.exec(expression)?.[1] ?? "";
  for (const text of isChosen ? [called] : ["", called]) {
    let isEmpty = false;
    await runner.perform(
      "outline",
      () => ({ text, program }),
      ({ view }) => {
        isEmpty = view?.roots.length === 0;
        const goTo = (line: number) => attempt(() => runner.goTo({ file: program.main, from: [line, 1] }));
        if (view) mountOutline(open(), view.roots.length === 1 ? (view.roots[0] ?? "") : program.main, view, goTo);
      },
    );
    if (!isEmpty) return;
  }
}

function mountOutline(host: HTMLElement, title: string, outline: Outline, goTo: (line: number) => void) {
  const definitions = new Map(outline.definitions.map((each) => [each.name, each]));
  const drawn = new Set<string>();
  const list = (names: string[]): HTMLElement => h("ul", {}, ...names.map(item));
  const item = (name: string) => {
    const definition: Partial<Definition> = definitions.get(name) ?? {};
    const { parameters, purpose, signature, tests, toWrite, line, from, recursive, uses = [] } = definition;
    const usage = h("code", {}, parameters ? `(${[name, ...parameters].join(" ")})` : name);
    const parts = uses.filter((used) => used !== name);
    const isRepeat = drawn.has(name);
    drawn.add(name);
    const tags = [
      recursive && "recursive",
      from === "prelude" ? "shido's" : from,
      toWrite && "to write",
      tests && (tests === 1 ? "1 test" : `${tests} tests`),
      isRepeat && parts.length > 0 && "see above",
    ];
    return h(
      "li",
      {},
      line ? button(usage, () => goTo(line), { className: "place" }) : usage,
      ...tags.flatMap((tag) => (tag ? [" ", h("small", {}, tag)] : [])),
      isRepeat || !purpose ? "" : h("p", {}, purpose),
      isRepeat || !signature ? "" : h("p", {}, `: ${signature}`),
      isRepeat || parts.length === 0 ? "" : list(parts),
    );
  };
  const trees = outline.roots.length > 0 ? list(outline.roots) : h("p", {}, "This file defines no function yet.");
  const remarks = outline.unused.length > 0 ? [`Not used: ${outline.unused.join(", ")}`] : [];
  mountView(host, { title, remarks }, { kind: "outline", content: [pane("trees", "outline", trees).whole] }).focus();
}
