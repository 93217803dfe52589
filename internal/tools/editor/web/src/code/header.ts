// The line that names a file's language: #lang, or the header that DrRacket writes.
import { EditorState, type Extension, StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { h } from "../dom";

const readers: Record<string, string> = {
  "htdp/bsl": "htdp-beginner",
  "htdp/bsl+": "htdp-beginner-abbr",
  "htdp/isl": "htdp-intermediate",
  "htdp/isl+": "htdp-intermediate-lambda",
  "htdp/asl": "htdp-advanced",
};
const drRackets = /^(?:;;.*\n){0,2}#reader\(lib "([\w-]+)-reader\.ss" "lang"\).*/;

export function headerOf(text: string) {
  const start = text.slice(0, 8192);
  const [header, reader] = drRackets.exec(start) ?? [];
  if (header)
    return {
      name: Object.keys(readers).find((name) => readers[name] === reader) ?? "",
      from: 0,
      to: header.length,
      reader,
    };
  const line = /^#lang +(\S+).*/m.exec(start);
  return { name: line?.[1] ?? "", from: line?.index ?? 0, to: line ? line.index + line[0].length : 0 };
}

export function setLanguage(view: EditorView, name: string) {
  const { from, to, reader } = headerOf(view.state.doc.toString());
  const old = view.state.sliceDoc(from, to);
  const line = name && `#lang ${name}${old ? "" : "\n"}`;
  const insert = reader && readers[name] ? old.replace(`"${reader}-reader`, `"${readers[name]}-reader`) : line;
  view.dispatch({ changes: { from, to, insert }, filter: false });
}

class HeaderWidget extends WidgetType {
  toDOM() {
    return h("span", { className: "folded" }, "DrRacket's header, kept as it is");
  }
}

function foldedIn(start: string) {
  const { to, reader } = headerOf(start);
  return reader ? Decoration.set(Decoration.replace({ widget: new HeaderWidget() }).range(0, to)) : Decoration.none;
}

const folded = StateField.define({
  create: (state) => foldedIn(state.sliceDoc(0, 8192)),
  update: (old, { docChanged, newDoc }) => (docChanged ? foldedIn(newDoc.sliceString(0, 8192)) : old),
  provide: (field) => EditorView.decorations.from(field),
});

/** Folds DrRacket's header, and keeps typing and deleting out of it. */
export const protectHeader: Extension = [
  folded,
  EditorView.atomicRanges.of((view) => view.state.field(folded)),
  EditorState.changeFilter.of((change) => {
    const header = change.startState.field(folded).iter();
    const isKey = change.isUserEvent("input.type") || change.isUserEvent("delete");
    return header.value && isKey ? [-1, header.to + 1] : true;
  }),
];
