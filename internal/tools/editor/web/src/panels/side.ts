import { button, type Child, h } from "../dom";

/** The place beside the program where one panel at a time is shown. */
export class Side {
  readonly element = h("aside", { className: "side", hidden: true });
  private opener: Element | null = null;
  private leave?: () => void;

  /** Gives an empty element to fill, under a bar with some controls. leave is called when it goes. */
  open(name: string, controls: Child[], leave?: () => void) {
    if (this.element.hidden) this.opener = document.activeElement;
    this.leave?.();
    this.leave = leave;
    const body = h("div", { className: "panel" });
    const close = button("×", () => this.close(), { className: "close", ariaLabel: `Close ${name}` });
    this.element.replaceChildren(
      h("div", { className: "strip" }, h("div", { className: "tabs" }, ...controls), close),
      body,
    );
    Object.assign(this.element, { hidden: false, ariaLabel: name });
    return body;
  }

  close() {
    this.leave?.();
    this.leave = undefined;
    this.element.hidden = true;
    this.element.replaceChildren();
    if (this.opener instanceof HTMLElement) this.opener.focus();
  }
}
