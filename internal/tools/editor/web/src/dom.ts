// Making elements. A string always becomes text, never markup.

type Tags = HTMLElementTagNameMap;
export type Child = Node | string;

export function h<Tag extends keyof Tags>(tag: Tag, properties: Partial<Tags[Tag]> = {}, ...children: Child[]) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made as Tags[Tag];
}

export function button(label: Child, action: () => unknown, properties: Partial<HTMLButtonElement> = {}) {
  return h("button", { type: "button", onclick: () => void action(), ...properties }, label);
}

/** Shows a dialog, which leaves the page when it is closed. */
export function dialog(title: string, ...content: Child[]) {
  const close = button("×", () => shown.close(), { className: "close", ariaLabel: "Close" });
  const shown = h(
    "dialog",
    { ariaLabel: title, onclose: () => shown.remove() },
    h("h2", {}, title),
    h("div", { className: "content" }, ...content),
    close,
  );
  shown.onmousedown = (event) => event.target === shown && shown.close();
  closeDialog();
  document.body.append(shown);
  shown.showModal();
  return shown;
}

export function closeDialog() {
  document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
}

/** A button that closes its dialog first, so that its action can move the focus. */
export function choice(label: Child, action: () => unknown, properties: Partial<HTMLButtonElement> = {}) {
  const choose = () => {
    closeDialog();
    return action();
  };
  return button(label, choose, properties);
}

/** Asks for a line of text. If use throws, the dialog says why and stays. */
export function askFor(title: string, label: string, value: string, use: (text: string) => Promise<unknown>) {
  const input = h("input", { value, spellcheck: false, autocapitalize: "off", required: true });
  const problem = h("p", { className: "problem", role: "alert" });
  const submit = h("button", { className: "primary" }, title);
  const form = h("form", {}, h("label", {}, label, input), problem, submit);
  const shown = dialog(title, form);
  form.onsubmit = (event) => {
    event.preventDefault();
    shown.close();
    use(input.value.trim()).catch((error: Error) => {
      askFor(title, label, input.value, use).textContent = error.message;
    });
  };
  input.select();
  return problem;
}
