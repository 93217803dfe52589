// A file in DrRacket's own format is shown and run as it is. Editing goes to a copy.
import { EditorState, type Extension, Prec } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { h } from "../dom";
import { dismiss, notify } from "../notices";
import type { Decoded } from "../protocol";
import { encode, fromBase64 } from "./bytes";
import type { Content, Document } from "./document";
import { baseOf, withSuffix } from "./names";
import type { Workspace } from "./workspace";

const placeholder = "\uFFFC";

class ObjectWidget extends WidgetType {
  constructor(private readonly object?: Decoded["objects"][number]) {
    super();
  }

  toDOM() {
    const { noun = "an object", png } = this.object ?? {};
    return png ? h("img", { className: "picture", src: `data:image/png;base64,${png}`, alt: noun }) : h("i", {}, noun);
  }
}

export function showOriginal({ text, original }: Content): Extension {
  if (!original) return [];
  const widgets = [...text.matchAll(new RegExp(placeholder, "g"))].map(({ index }, i) =>
    Decoration.replace({ widget: new ObjectWidget(original.objects[i]) }).range(index, index + 1),
  );
  return [EditorState.readOnly.of(true), Prec.high(EditorView.decorations.of(Decoration.set(widgets)))];
}

export function offerCopy(workspace: Workspace, document: Document) {
  const words = `${baseOf(document.name)} is in DrRacket's own format. It runs here, but is never changed, so its pictures are safe.`;
  notify(`about ${document.name}`, words, {
    "Edit a copy": () => editCopy(workspace, document),
    "Leave it": () => dismiss(`about ${document.name}`),
  });
}

async function editCopy(workspace: Workspace, document: Document) {
  const objects = document.saved.original?.objects ?? [];
  const [first = "", ...pieces] = document.text.split(placeholder);
  let text = first;
  for (const [i, piece] of pieces.entries()) {
    const png = objects[i]?.png;
    const file =
      png && (await workspace.create(document.name.replace(/(\.[^./]*)?$/, `-${i + 1}.png`), fromBase64(png)));
    text += (file ? `(bitmap/file ${JSON.stringify(baseOf(file))})` : `#| ${objects[i]?.noun} was here |#`) + piece;
  }
  const copy = await workspace.create(withSuffix(document.name, "-text"), encode(text));
  workspace.discard(document);
  (await workspace.open(copy)).view.focus();
  const pictures = objects.some(({ png }) => png)
    ? " Its pictures are files beside it, which bitmap/file from 2htdp/image reads."
    : "";
  notify(`about ${copy}`, `You are editing ${copy}, a copy in plain text. ${document.name} is as it was.${pictures}`);
}
