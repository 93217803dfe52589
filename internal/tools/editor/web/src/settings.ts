import { dialog, h } from "./dom";
import type { Shelf } from "./files/shelf";

/** Each is an attribute of the root element, which the style sheet reads. The first choice is the default. */
const settings = {
  Colours: { attribute: "data-colours", choices: ["As the system's", "Light", "Dark"] },
  "Size of text": { attribute: "data-size", choices: ["Normal", "Large", "For a projector"] },
};

const keys: [key: string, meaning: string][] = [
  ["Ctrl+Enter", "run"],
  ["Ctrl+Shift+Enter", "test"],
  ["Ctrl+.", "stop"],
  ["F9", "trace the selection, or the expression at the cursor"],
  ["F6", "go to the next part of the page"],
  ["Tab", "indent, or take a completion; after Escape, leave the text"],
  ["Alt+Enter", "fixes and other actions at the cursor"],
  ["F8", "go to the next mistake"],
  ["F1", "say what a name means"],
  ["F2", "rename"],
  ["F12", "go to a definition"],
  ["Ctrl+F", "find and replace"],
  ["Ctrl+/", "turn lines into comments, and back"],
];

export function applySettings(shelf: Shelf) {
  for (const { attribute } of Object.values(settings)) {
    document.documentElement.setAttribute(attribute, shelf.peek("setting", attribute)?.value ?? "0");
  }
}

export function settingsDialog(shelf: Shelf) {
  const fields = Object.entries(settings).map(([label, { attribute, choices }]) => {
    const select = h("select", {}, ...choices.map((title, i) => h("option", { value: String(i) }, title)));
    select.value = document.documentElement.getAttribute(attribute) ?? "0";
    select.onchange = () => {
      document.documentElement.setAttribute(attribute, select.value);
      shelf.offer("setting", attribute, { value: select.value });
    };
    return h("label", {}, label, select);
  });
  const modifier = navigator.platform.startsWith("Mac") ? "Cmd" : "Ctrl";
  const rows = keys.flatMap(([key, meaning]) => [
    h("dt", {}, h("kbd", {}, key.replace("Ctrl", modifier))),
    h("dd", {}, meaning),
  ]);
  const licences = h("p", {}, h("a", { href: "licences.txt", target: "_blank" }, "Licences"));
  dialog(
    "Settings and keys",
    h("div", { className: "row" }, ...fields),
    h("h3", {}, "Keys"),
    h("dl", {}, ...rows),
    licences,
  );
}
