import { drawing } from "../../../../page/values.js";
import { mountView, pane } from "../../../../page/view.js";
import { button, h } from "../dom";
import type { Drawn } from "../protocol";

export function mountDrawn(host: HTMLElement, title: string, { boxes, tree, picture }: Drawn) {
  const figure = h("div", { className: "figure" });
  const toggle = button("As a tree", () => show(toggle.ariaPressed !== "true"));
  const show = (asTree: boolean) => {
    toggle.ariaPressed = String(asTree);
    figure.replaceChildren(
      picture?.url
        ? pane("", "picture", h("img", { className: "picture", src: picture.url, alt: picture.description })).whole
        : drawing(asTree ? tree : boxes),
    );
  };
  show(false);
  mountView(host, { title }, { kind: "drawn", controls: tree === boxes ? [] : [toggle], content: [figure] }).focus();
}
