// What the language server does in a text: help, completion, indenting, renaming and other actions.
import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  completionStatus,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec, Text } from "@codemirror/state";
import { type Command, EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { askFor, choice, dialog, h } from "../dom";
import type { Workspace } from "../files/workspace";
import { announce, attempt, notify } from "../notices";
import { newLine } from "./scheme";
import { changesOf, type LanguageServer, nameOf, offsetOf, positionOf, rangeOf, spanOf } from "./server";

function helpText(text: string) {
  const [heading = "", ...rest] = text.split("\n\n");
  return h("div", { className: "help" }, h("pre", {}, heading), ...rest.map((paragraph) => h("p", {}, paragraph)));
}

/** Completes names. subject gives the file, and any text that goes before this editor's. */
export function completion(server: LanguageServer, subject: () => { name: string; before?: string }): Extension {
  const complete = async (context: CompletionContext) => {
    const word = context.matchBefore(/[^\s()[\]{}"';`,]+/);
    if (!context.explicit && !/^[^\d#].{1,}/.test(word?.text ?? "")) return null;
    const { name, before } = subject();
    const whole = before === undefined ? undefined : before + context.state.doc.toString();
    const text = whole === undefined ? context.state.doc : Text.of(whole.split("\n"));
    const position = positionOf(text, context.pos + (before?.length ?? 0));
    const found = (await server.ask("completion", name, { position }, whole).catch(() => [])) ?? [];
    const options = found.map(({ label, detail, documentation }, rank) => ({
      label,
      boost: -rank / found.length,
      info: () => helpText(`${detail ?? label}\n\n${documentation.value}`.trim()),
    }));
    return { from: word?.from ?? context.pos, options, validFor: /^[^\s()[\]{}"';`,]+$/ };
  };
  // Enter takes only a name that was chosen, so that it stays the key for a new line.
  const takeFirst: Command = (view) => {
    if (completionStatus(view.state) !== "active") return false;
    if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
    return acceptCompletion(view);
  };
  return [
    autocompletion({
      override: [complete],
      selectOnOpen: false,
      icons: false,
      interactionDelay: 0,
      maxRenderedOptions: 8,
    }),
    Prec.highest(keymap.of([{ key: "Tab", run: takeFirst }])),
  ];
}

export function assist(server: LanguageServer, workspace: Workspace, name: string): Extension {
  const cursorOf = ({ state }: EditorView) => ({ position: positionOf(state.doc, state.selection.main.head) });
  const selectionOf = ({ state }: EditorView) => ({ range: rangeOf(state.doc, state.selection.main) });
  const command =
    (action: (view: EditorView) => Promise<unknown>): Command =>
    (view) => {
      attempt(() => action(view));
      return true;
    };

  const hover = hoverTooltip(async ({ state }, offset) => {
    const found = await server.ask("hover", name, { position: positionOf(state.doc, offset) }).catch(() => undefined);
    if (!found) return null;
    const { from, to } = found.range ? spanOf(state.doc, found.range) : { from: offset, to: offset };
    return { pos: from, end: to, above: true, create: () => ({ dom: helpText(found.contents.value) }) };
  });

  async function explain(view: EditorView) {
    const found = await server.ask("hover", name, cursorOf(view));
    if (found) dialog("About this name", helpText(found.contents.value));
    else announce("There is no name at the cursor.");
  }

  // The answer still holds if the user has only typed on in that line.
  async function indentLine(view: EditorView) {
    const start = view.state.doc.lineAt(view.state.selection.main.head);
    const upToText = view.state.sliceDoc(0, start.from + start.text.search(/\S|$/));
    const edits = await server.ask("onTypeFormatting", name, cursorOf(view));
    const { state } = view;
    if (!edits?.length || state.readOnly || state.sliceDoc(0, upToText.length) !== upToText) return;
    if (state.sliceDoc(upToText.length, upToText.length + 1) === " ") return;
    const changes = state.changes(changesOf(state.doc, edits));
    view.dispatch({ changes, selection: state.selection.map(changes, 1), userEvent: "input.type" });
  }

  async function indent(view: EditorView) {
    const { doc, selection, readOnly } = view.state;
    if (selection.main.empty || readOnly) return indentLine(view);
    const edits = await server.ask("rangeFormatting", name, selectionOf(view));
    if (edits && view.state.doc === doc) view.dispatch({ changes: changesOf(doc, edits) });
  }

  async function rename(view: EditorView) {
    const cursor = cursorOf(view);
    if (!(await server.ask("prepareRename", name, cursor)))
      return notify("failure", "Put the cursor on a name to rename it.");
    const word = view.state.wordAt(view.state.selection.main.head);
    askFor(
      "Rename",
      "The new name, wherever this one is used",
      word ? view.state.sliceDoc(word.from, word.to) : "",
      async (newName) => server.apply(await server.ask("rename", name, { ...cursor, newName })),
    );
  }

  async function goToDefinition(view: EditorView) {
    const [found] = [(await server.ask("definition", name, cursorOf(view))) ?? []].flat();
    if (!found) return explain(view);
    const target = (await workspace.open(nameOf(found.uri))).view;
    target.dispatch({ selection: { anchor: offsetOf(target.state.doc, found.range.start) }, scrollIntoView: true });
    target.focus();
  }

  async function offerActions(view: EditorView) {
    const offered = (await server.ask("codeAction", name, { ...selectionOf(view), context: {} })) ?? [];
    const actions: [string, () => unknown][] = [
      ...offered.map(({ title, edit }): [string, () => unknown] => [title, () => server.apply(edit)]),
      ["Rename this name", () => rename(view)],
      ["Go to its definition", () => goToDefinition(view)],
      ["Say what it means", () => explain(view)],
      ["Indent", () => indent(view)],
    ];
    const items = actions.map(([title, action]) =>
      h(
        "li",
        {},
        choice(title, () => attempt(action)),
      ),
    );
    dialog("At the cursor", h("ul", { className: "choices" }, ...items));
  }

  const keys = keymap.of([
    { key: "Enter", run: (view) => newLine(view) && command(indentLine)(view) },
    { key: "Tab", run: command(indent) },
    { key: "F1", run: command(explain) },
    { key: "F2", run: command(rename) },
    { key: "F12", run: command(goToDefinition) },
    { key: "Alt-Enter", run: command(offerActions) },
  ]);
  const menu = EditorView.domEventHandlers({ "shido-actions": (_event, view) => command(offerActions)(view) });
  return [Prec.high(keys), hover, menu, completion(server, () => ({ name }))];
}

/** Opens the menu of actions at an editor's cursor. */
export const showActions = (view: EditorView) => view.contentDOM.dispatchEvent(new Event("shido-actions"));
