import { choice, dialog, h } from "../dom";
import { attempt } from "../notices";
import welcome from "../welcome.rkt";
import { baseOf, folderOf, withRequired } from "./names";
import type { Workspace } from "./workspace";

type Example = { name: string; shows: string; text: string };

export const assignment = {
  name: "sudoku.rkt",
  shows: "the assignment, in five parts",
  text: welcome.replaceAll("\r", ""),
};

const headings: Record<string, string> = {
  "": "Start here",
  "examples/": "First steps",
  "examples/sudoku/": "Sudoku lessons",
  "examples/worlds/": "Worlds",
  "examples/interpreters/": "Interpreters",
  "examples/assignment/": "Marking the assignment",
  "examples/assignment/class/": "A class's submissions",
  "examples/trees/": "A second assignment: search trees",
  "examples/trees/faulty/": "Faulty trees, for tests to catch",
  "examples/trees/download/": "The trees that were handed in",
  "examples/service/": "Rules inside a Go service",
};

async function fetchExamples(): Promise<Example[]> {
  return [assignment, ...(await (await fetch("examples.json")).json())];
}

/** Makes an example usable, with the modules that it requires. It does nothing for any other name. */
export async function lendExample(workspace: Workspace, name: string) {
  const examples = name.startsWith("examples/") ? await fetchExamples() : [assignment];
  const texts = await withRequired(name, async (wanted) => examples.find((each) => each.name === wanted)?.text);
  await workspace.lend(texts);
  return texts.size > 0;
}

export async function examplesDialog(workspace: Workspace) {
  const examples = await fetchExamples();
  const item = ({ name, shows }: Example) => {
    const open = async () => {
      await lendExample(workspace, name);
      (await workspace.open(name)).view.focus();
    };
    const label = h("span", {}, h("b", {}, baseOf(name)), " ", h("small", {}, shows));
    return h(
      "li",
      {},
      choice(label, () => attempt(open)),
    );
  };
  const folders = new Set([...Object.keys(headings), ...examples.map(({ name }) => folderOf(name))]);
  const sections = [...folders].flatMap((folder) => {
    const items = examples.filter(({ name }) => folderOf(name) === folder).map(item);
    return items.length > 0
      ? [h("h3", {}, headings[folder] ?? folder), h("ul", { className: "choices" }, ...items)]
      : [];
  });
  dialog("Examples", ...sections).classList.add("wide");
}
