// What a run leaves in the text: its error, failed tests, and code that no test reached.
import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { LineAndColumn, Place } from "../protocol";
import { formsOf } from "./forms";

export type Mark = { place: Place; kind: "failed" | "untested"; title: string };

const replaceMarks = StateEffect.define<Mark[]>();

/** A report's columns count characters, where the editor counts UTF-16's units. */
function offsetAt(text: Text, [number, column]: LineAndColumn) {
  const line = text.line(Math.min(Math.max(number, 1), text.lines));
  return line.from + [...line.text.slice(0, 2 * column)].slice(0, column - 1).join("").length;
}

/** A place with no end is the form that starts there. */
export function spanAt(text: Text, place: Place) {
  const from = offsetAt(text, place.from);
  if (place.to) return { from, to: offsetAt(text, place.to) };
  const [form] = formsOf(text.sliceString(from, from + 4000));
  return { from, to: Math.min(from + (form && !form.isOpen ? form.to : 1), text.length) };
}

export const marks = StateField.define({
  create: () => Decoration.none,
  update(old, change) {
    const replacing = change.effects.find((effect) => effect.is(replaceMarks));
    if (!replacing) return change.docChanged ? Decoration.none : old;
    const ranges = (replacing.value as Mark[]).flatMap(({ place, kind, title }) => {
      const { from, to } = spanAt(change.newDoc, place);
      return from < to ? Decoration.mark({ class: kind, attributes: { title } }).range(from, to) : [];
    });
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export const setMarks = (view: EditorView, all: Mark[]) => view.dispatch({ effects: replaceMarks.of(all) });
