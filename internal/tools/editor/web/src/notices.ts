// What the page must tell the user: on a strip at the top, or only to a screen reader.
import { button, h } from "./dom";
import { messageOf } from "./emitter";

export const notices = h("div", { className: "notices", role: "alert" });
export const announcer = h("div", { className: "unseen", role: "status" });

const shown = new Map<string, HTMLElement>();

/** Shows a notice in the place of any about the same topic. One that offers no choices can be dismissed. */
export function notify(topic: string, text: string, choices: Record<string, () => unknown> = {}) {
  if (shown.get(topic)?.firstChild?.textContent === text) return;
  const buttons = Object.entries(choices).map(([label, action]) => button(label, () => attempt(action)));
  const close = button("×", () => dismiss(topic), { className: "close", ariaLabel: "Dismiss" });
  const notice = h("div", { className: "notice" }, h("p", {}, text), ...(buttons.length > 0 ? buttons : [close]));
  dismiss(topic);
  shown.set(topic, notice);
  notices.append(notice);
}

export function dismiss(topic: string) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/** Does something for the user, and says so if it fails. */
export async function attempt(action: () => unknown) {
  try {
    await action();
  } catch (error) {
    notify("failure", messageOf(error));
  }
}

export function announce(text: string) {
  announcer.replaceChildren(h("p", {}, text));
}
