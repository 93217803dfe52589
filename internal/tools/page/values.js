
const longestInLine = 48; // characters

function shortName(value) {
  return value.name || (value.label ? `#${value.label}` : "");
}

function valueText(text) {
  return element("span", { "#t": "good", "#f": "bad" }[text.slice(0, 3)] ?? "", text);
}

// A value in the tree, where it must fit a line.
function briefValue(value, isResult) {
  const name = shortName(value);
  if (name && !(isResult && value.label)) return element("span", "label", name);
  const brief = element("span", "brief", name && element("span", "label", `${name} = `));
  if (value.text.length <= longestInLine) brief.append(valueText(value.text));
  else brief.append(value.summary || `${[...value.text].slice(0, longestInLine).join("")}…`);
  return brief;
}

function grid(rows) {
  const row = (cells) => element("tr", "", ...cells.map((cell) => element("td", "", valueText(cell))));
  return element("table", "grid", ...rows.map(row));
}

// The wider a drawing is, the smaller its type.
function boxes(drawing) {
  const picture = element("pre", "boxes", drawing);
  picture.style.setProperty("--columns", Math.max(...drawing.split("\n").map((line) => line.length)));
  return picture;
}

// A value in full, under the name of its parameter.
function card(caption, value, asBoxes) {
  let picture = element("pre", "", valueText(value.text));
  if (asBoxes && value.boxes) picture = boxes(value.boxes);
  else if (value.grid) picture = grid(value.grid);
  const name = shortName(value);
  const alias = name && name !== value.text ? element("span", "label", ` ${name}`) : "";
  return element("figure", "", element("figcaption", "", caption, alias), picture);
}

function cards(call, asBoxes) {
  const given = (call.args ?? []).map((arg) => card(arg.parameter, data.values[arg.value], asBoxes));
  const outcome = call.ending
    ? element("figure", "", element("figcaption", "", "result"), element("pre", "bad", call.ending))
    : card("result", data.values[call.result], asBoxes);
  return [...given, element("span", "arrow", "⇒"), outcome];
}
