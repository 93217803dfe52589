
const rowsAtFirst = 60; // the tree opens a level at a time, while it has no more rows than this
const widestColumn = 24; // characters
let selected;
let asBoxes = false;

// A Row is a call in the tree. The rows inside it are made when it first opens.
class Row {
  constructor(call, parent) {
    this.call = call;
    this.parent = parent;
    this.inside = [];
    const twisty = element("span", "twisty");
    this.line = element("div", call.failed ? "line failed" : "line", twisty, element("span", "words", ...this.words()));
    this.group = element("ul", call.isTable ? "table" : "");
    this.group.setAttribute("role", "group");
    this.item = element("li", "", this.line, this.group);
    this.item.setAttribute("role", "treeitem");
    this.item.tabIndex = -1;
    this.item.row = this;
    this.line.addEventListener("click", () => this.select());
    twisty.addEventListener("click", () => this.setOpen(!this.isOpen));
    this.setOpen(false);
  }

  words() {
    const { call } = this;
    const inTable = this.parent?.call.isTable;
    this.cells = (call.args ?? []).map((arg) =>
      element("span", inTable ? "cell" : "", arg.keyword ? `${arg.keyword} ` : "", briefValue(data.values[arg.value])));
    const args = this.cells.flatMap((cell) => [" ", cell]);
    const name = element("b", "", call.name);
    const head = element("span", "head", ...(call.isExpression ? [name] : inTable ? args.slice(1) : ["(", name, ...args, ")"]));
    const outcome = call.ending
      ? [element("span", call.failed ? "bad" : "note", call.ending)]
      : [element("span", "arrow", "⇒ "), briefValue(data.values[call.result], true)];
    const note = call.notes && !inTable ? [" ", element("span", "note", call.notes.join(", "))] : [];
    return [head, " ", element("span", "outcome", ...outcome), ...note];
  }

  setOpen(open) {
    if (!this.call.calls) return;
    if (open && this.inside.length === 0) {
      this.inside = this.call.calls.map((call) => new Row(call, this));
      this.group.append(...this.inside.map((row) => row.item));
      if (this.call.isTable) this.alignColumns();
      const path = this.inside.at(-1).call.failed ? this.inside.at(-1).item : null;
      if (this.call.rest) this.group.insertBefore(element("li", "note", this.call.rest), path);
    }
    this.isOpen = open;
    this.item.setAttribute("aria-expanded", open);
    if (!open && selected && this.group.contains(selected.item)) this.select();
  }

  alignColumns() {
    for (const column of this.inside[0].cells.keys()) {
      const cells = this.inside.map((row) => row.cells[column]);
      const widest = Math.max(...cells.map((cell) => cell.textContent.length));
      cells.forEach((cell) => (cell.style.minWidth = `${Math.min(widest, widestColumn)}ch`));
    }
  }

  setAllOpen(open) {
    this.setOpen(open);
    this.inside.forEach((row) => row.setAllOpen(open));
  }

  select() {
    selected?.item.setAttribute("aria-selected", false);
    if (selected) selected.item.tabIndex = -1;
    selected = this;
    this.item.setAttribute("aria-selected", true);
    this.item.tabIndex = 0;
    this.item.focus({ preventScroll: true });
    this.line.scrollIntoView({ block: "nearest" });
    valuesPane.replaceChildren(...cards(this.call, asBoxes));
    showSource(this.call);
  }

  visible() {
    return this.isOpen ? [this, ...this.inside.flatMap((row) => row.visible())] : [this];
  }
}

function move(by) {
  const rows = root.visible();
  rows[Math.min(Math.max(rows.indexOf(selected) + by, 0), rows.length - 1)].select();
}

function toggleBoxes() {
  asBoxes = !asBoxes;
  boxesButton.setAttribute("aria-pressed", asBoxes);
  selected.select();
}

function openAtFirst() {
  let shown = 0;
  for (let level = [root]; level.length > 0; level = level.flatMap((row) => row.inside)) {
    shown += level.reduce((sum, row) => sum + (row.call.calls?.length ?? 0), 0);
    if (shown > rowsAtFirst && level[0] !== root) break;
    level.forEach((row) => row.setOpen(true));
  }
  let first = root;
  while (first.call.calls?.at(-1).failed) {
    first.setOpen(true);
    first = first.inside.at(-1);
  }
  first.select();
}

const root = new Row(data.top);
const tree = element("ul", "tree", root.item);
tree.setAttribute("role", "tree");
tree.setAttribute("aria-label", "calls");
const remark = data.remark && element("pre", data.failed ? "remark failed" : "remark", data.remark);
const valuesPane = element("section", "values");
const foldAll = () => root.setAllOpen(false);
const openAll = () => root.setAllOpen(true);
const boxesButton = button("boxes", "Boxes", toggleBoxes);
boxesButton.setAttribute("aria-pressed", false);

layOut([button("fold", "Fold all", foldAll), button("open", "Open all", openAll), boxesButton],
  element("main", "", element("section", "calls", tree, remark), element("aside", "", valuesPane, sourcePane)),
  [["↑ ↓", "choose a call"], ["← →", "fold, open"], ["Space", "next, opening as it goes"], ["F", "fold all"], ["A", "open all"], ["B", "boxes"]]);

// A presenter's remote sends PageDown and PageUp.
const reveal = () => (selected.call.calls && !selected.isOpen ? selected.setOpen(true) : move(1));
bindKeys({
  ArrowDown: () => move(1), ArrowUp: () => move(-1), PageUp: () => move(-1),
  Home: () => move(-Infinity), End: () => move(Infinity),
  ArrowRight: () => (selected.isOpen ? move(1) : selected.setOpen(true)),
  ArrowLeft: () => (selected.isOpen ? selected.setOpen(false) : selected.parent?.select()),
  Enter: () => selected.setOpen(!selected.isOpen),
  " ": reveal, PageDown: reveal,
  f: foldAll, F: foldAll, a: openAll, A: openAll, b: toggleBoxes, B: toggleBoxes,
});
openAtFirst();
