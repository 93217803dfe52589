import { withPictures } from "./pictures.js";
import { element, pane } from "./view.js";

const longestInLine = 48; // characters

function shortName(value) {
  return value.name || (value.label ? `#${value.label}` : "");
}

function valueText(text, pictures) {
  return element("span", { "#t": "good", "#f": "bad" }[text.slice(0, 3)] ?? "", ...withPictures(text, pictures));
}

// A value in the tree, where it must fit a line.
export function briefValue(value, isResult) {
  const name = shortName(value);
  if (name && !(isResult && value.label)) return element("span", "label", name);
  const brief = element("span", "brief", name && element("span", "label", `${name} = `));
  if (value.text.length <= longestInLine) brief.append(valueText(value.text, value.pictures));
  else brief.append(value.summary || valueText(`${[...value.text].slice(0, longestInLine).join("")}…`, value.pictures));
  return brief;
}

function grid(rows) {
  const row = (cells) => element("tr", "", ...cells.map((cell) => element("td", "", valueText(cell))));
  return element("table", "grid", ...rows.map(row));
}

// Shows what draw gives. The wider a drawing is, the smaller its type.
export function drawing(text) {
  const picture = element("pre", "boxes", text);
  picture.style.setProperty("--columns", Math.max(...text.split("\n").map((line) => line.length)));
  return pane("", "drawing", picture).whole;
}

// A value in full, under its name.
function card(className, caption, value, asBoxes) {
  const name = shortName(value);
  const heading = element("figcaption", "", caption, name && name !== value.text ? element("span", "label", ` ${name}`) : "");
  if (asBoxes && value.boxes) return element("figure", className, heading, drawing(value.boxes));
  if (!value.grid) return element("figure", className, heading, element("pre", "", valueText(value.text, value.pictures)));
  const [rows, columns] = [value.grid.length, value.grid[0].length];
  if (Math.max(rows, columns) > 4) heading.append(` ${rows}×${columns}`);
  return element("figure", className, heading, grid(value.grid));
}

// A call's arguments and then, unless it is still to be revealed, its local variables and its result.
export function cards(call, values, { asBoxes, isPending }) {
  const variables = (className, list = []) => list.map((each) => card(className, each.parameter, values[each.value], asBoxes));
  const shown = variables("", call.args);
  if (isPending) return shown;
  shown.push(...variables("local", call.locals));
  const result = call.ending ? { text: call.ending } : values[call.result];
  if (result) shown.push(element("span", "arrow", "⇒"), card(call.ending ? "bad" : "", "result", result, asBoxes));
  return shown;
}
