import { briefValue } from "./values.js";
import { element } from "./view.js";

const widestColumn = 24; // characters

// A Row is a call in the tree. The rows inside it are made when it first opens.
// The tree has the values, and hears of clicks.
export class Row {
  constructor(call, parent, tree) {
    Object.assign(this, { call, parent, tree, inside: [], isOpen: false, isPending: false });
    const twisty = element("span", "twisty");
    this.line = element("div", call.failed ? "line failed" : "line", twisty, element("span", "words", ...this.words()));
    this.item = element("li", "", this.line);
    this.item.setAttribute("role", "treeitem");
    this.item.tabIndex = -1;
    this.line.addEventListener("click", (event) => (event.target === twisty ? tree.setOpen(this, !this.isOpen) : tree.select(this)));
    this.setOpen(false);
  }

  words() {
    const { call } = this;
    const { values } = this.tree;
    const inTable = this.parent?.call.isTable;
    this.cells = (call.args ?? []).map((arg) =>
      element("span", inTable ? "cell" : "", arg.keyword ? `${arg.keyword} ` : "", briefValue(values[arg.value])));
    const args = this.cells.flatMap((cell) => [" ", cell]);
    const name = element("b", "", call.name);
    const head = inTable ? args.slice(1) : call.isExpression || call.isLoop ? [name] : ["(", name, ...args, ")"];
    const words = [element("span", "head", ...head)];
    if (call.ending) words.push(" ", element("span", call.failed ? "outcome bad" : "outcome note", call.ending));
    if (call.result !== undefined) {
      words.push(" ", element("span", "outcome", element("span", "arrow", "⇒ "), briefValue(values[call.result], true)));
    }
    if (call.notes && (!inTable || this.parent.call.isLoop)) words.push(" ", element("span", "note", call.notes.join(", ")));
    return words;
  }

  setOpen(open) {
    if (!this.call.calls) return;
    if (open && this.inside.length === 0) this.fill();
    this.isOpen = open;
    this.item.setAttribute("aria-expanded", open);
  }

  fill() {
    const { call } = this;
    this.inside = call.calls.map((inner) => new Row(inner, this, this.tree));
    const group = element("ul", call.isTable ? "table" : "", ...this.inside.map((row) => row.item));
    const aside = (className, ...children) => Object.assign(element("li", className, ...children), { role: "none" });
    group.setAttribute("role", "group");
    if (call.rest) group.insertBefore(aside("note", call.rest), this.inside[call.restAt ?? 0]?.item ?? null);
    if (call.isTable) {
      const heading = call.calls[0].args.map((arg) => element("span", "cell", arg.parameter));
      const isShown = call.isLoop || heading.length > 1;
      if (isShown) group.prepend(aside("heading", ...heading.flatMap((cell) => [cell, " "])));
      align([...(isShown ? [heading] : []), ...this.inside.map((row) => row.cells)]);
    }
    this.item.append(group);
  }

  // A pending row keeps its result back.
  setPending(pending) {
    this.isPending = pending;
    this.item.classList.toggle("pending", pending);
  }

  *all() {
    yield this;
    for (const row of this.inside) yield* row.all();
  }

  *visible() {
    if (this.item.hidden) return;
    yield this;
    for (const row of this.isOpen ? this.inside : []) yield* row.visible();
  }
}

function align(rows) {
  for (const column of rows[0].keys()) {
    const widest = Math.max(...rows.map((cells) => cells[column].textContent.length));
    for (const cells of rows) cells[column].style.minWidth = `${Math.min(widest, widestColumn) + 1}ch`;
  }
}

// A Reveal goes through a tree in the order of the run: a call, the calls that it makes, and then its result.
export class Reveal {
  constructor(root) {
    this.root = root;
    this.current = root;
    this.undo = [];
    for (const row of root.all()) row.setOpen(false);
    root.setPending(true);
  }

  // Each of these gives the row that has changed.
  forward() {
    const before = this.current;
    const row = before.isPending ? before : before.parent;
    if (!row) return before;
    if (row.call.calls && !row.isOpen) {
      row.setOpen(true);
      for (const inner of row.inside) inner.item.hidden = true;
    }
    const next = row.inside.find((inner) => inner.item.hidden);
    this.current = next ?? row;
    this.current.item.hidden = false;
    this.current.setPending(Boolean(next));
    this.undo.push(before);
    const isEmpty = !next && row.call.result === undefined && !row.call.ending; // as the end of a loop's turn is
    return isEmpty ? this.forward() : this.current;
  }

  back() {
    const { current } = this;
    if (this.undo.length === 0) return current;
    if (current.isPending) current.item.hidden = true;
    current.setPending(true);
    this.current = this.undo.pop();
    const isEmpty = !this.current.isPending && this.current.call.result === undefined && !this.current.call.ending;
    return isEmpty ? this.back() : this.current;
  }

  end() {
    for (const row of this.root.all()) {
      row.item.hidden = false;
      row.setPending(false);
    }
  }
}
