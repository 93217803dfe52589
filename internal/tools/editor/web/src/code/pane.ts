import { closeCompletion } from "@codemirror/autocomplete";
import { lintGutter, nextDiagnostic } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Prec } from "@codemirror/state";
import { closeHoverTooltips, EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { button, h } from "../dom";
import type { Document } from "../files/document";
import { newFile } from "../files/menu";
import { baseOf } from "../files/names";
import type { Workspace } from "../files/workspace";
import { offerCopy, showOriginal } from "../files/wxme";
import { attempt } from "../notices";
import type { Setup } from "../protocol";
import { assist, showActions } from "./assist";
import { headerOf, protectHeader, setLanguage } from "./header";
import { marks } from "./marks";
import { Problems } from "./problems";
import { schemeBasics } from "./scheme";
import type { LanguageServer } from "./server";

function stateOf(document?: Document) {
  if (!document) return "";
  if (document.saved.original) return "Read only";
  if (document.inConflict || document.isDirty) return "Not saved";
  return document.saved.version ? "Saved" : "";
}

/** Lets the next Tab leave the text, however long the user takes over it. */
function freeTab(view: EditorView) {
  closeCompletion(view);
  view.dispatch({ effects: closeHoverTooltips });
  view.setTabFocusMode(3_600_000);
  return true;
}

/** The upper half of the page: a tab for each open file, and the text of one. */
export function programPane(workspace: Workspace, server: LanguageServer, languages: Setup["languages"] = []) {
  const problems = new Problems(server, workspace);
  const tabs = h("div", { className: "tabs" });
  const saving = h("small", { className: "saving" });
  const texts = h("div", { className: "texts" });
  const language = h(
    "select",
    { ariaLabel: "Language" },
    ...languages.map(({ name, title }) => h("option", { value: name }, title)),
  );
  language.onchange = () => workspace.active && setLanguage(workspace.active.view, language.value);

  workspace.extensions = ({ name, saved }) => [
    Prec.highest(keymap.of([{ key: "Escape", run: freeTab }])),
    assist(server, workspace, name),
    keymap.of([...searchKeymap, { key: "F8", run: nextDiagnostic }]),
    schemeBasics(`The text of ${name}. Tab indents; Escape and then Tab leaves.`),
    [
      lineNumbers(),
      highlightActiveLineGutter(),
      lintGutter({ markerFilter: (all) => all.filter(({ severity }) => severity !== "info") }),
      marks,
      protectHeader,
      showOriginal(saved),
    ],

    EditorView.updateListener.of(() => problems.update()),
  ];
  workspace.opened.on((opened) => {
    texts.append(h("div", { className: "sheet", hidden: true }, opened.view.dom));
    if (!opened.saved.original) return;
    offerCopy(workspace, opened);
    opened.view.dom.onbeforeinput = () => offerCopy(workspace, opened);
  });

  const tabOf = (each: Document) => {
    const turnTo = async () => (await workspace.open(each.name)).view.focus();
    const close = () => attempt(() => workspace.close(each).then(() => workspace.active?.view.focus()));
    return h(
      "span",
      { className: "tab" },
      button(baseOf(each.name), turnTo, { title: each.name, ariaCurrent: String(each === workspace.active) }),
      button("×", close, { className: "close", ariaLabel: `Close ${baseOf(each.name)}` }),
    );
  };
  const add = button("+", () => newFile(workspace), { className: "add", ariaLabel: "New file", title: "New file" });
  let arrangement = "";
  workspace.changed.on(() => {
    const { active, documents } = workspace;
    saving.textContent = stateOf(active);
    language.value = headerOf(active?.view.state.sliceDoc(0, 8192) ?? "").name;
    language.disabled = !active || active.view.state.readOnly;
    const latest = JSON.stringify([active?.name, ...documents.keys()]);
    if (latest === arrangement) return;
    arrangement = latest;
    document.title = active ? `${baseOf(active.name)} – shido` : "shido";
    for (const sheet of texts.querySelectorAll<HTMLElement>(".sheet")) {
      sheet.hidden = sheet !== active?.view.dom.parentElement;
      if (!sheet.firstChild) sheet.remove();
    }
    tabs.replaceChildren(...[...documents.values()].map(tabOf), add);
    tabs.scrollLeft = (tabs.querySelector<HTMLElement>("[aria-current=true]")?.offsetLeft ?? 0) - tabs.clientWidth / 4;
  });

  const actions = button("Actions", () => workspace.active && showActions(workspace.active.view), {
    className: "quiet",
    title: "Fix, rename or explain what is at the cursor (Alt+Enter)",
  });
  const strip = h("div", { className: "strip" }, tabs, saving, actions, language);
  return h("section", { className: "program", ariaLabel: "Program" }, strip, texts, problems.element);
}
