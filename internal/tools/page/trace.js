import { Reveal, Row } from "./rows.js";
import { SourcePane } from "./source.js";
import { cards } from "./values.js";
import { button, element, keepInView, mountView, pane } from "./view.js";

const rowsAtFirst = 60; // the tree opens a level at a time, while it has no more rows than this
const rowsAtOnce = 300;

// A Tree is the state of one view: its rows, the chosen one, and the panes that show that.
class Tree {
  constructor(data) {
    this.values = (data.values ?? []).map((value) => ({ ...value, pictures: data.pictures }));
    this.root = new Row(data.top, undefined, this);
    const list = element("ul", "tree", this.root.item);
    list.setAttribute("role", "tree");
    list.setAttribute("aria-label", "calls");
    this.calls = pane("calls", "", list);
    this.cards = pane("values", "values");
    this.source = new SourcePane(data);
    this.asBoxes = false;
    // Lines get their true heights only as they come into sight.
    const resized = new ResizeObserver(() => this.follow());
    resized.observe(this.calls.scroller);
    resized.observe(list);
    for (const type of ["wheel", "pointerdown"]) {
      this.calls.scroller.addEventListener(type, () => (this.isFollowing = false), { passive: true });
    }
    this.list = list;
  }

  openAtFirst() {
    let shown = 0;
    for (let level = [this.root]; level.length > 0; level = level.flatMap((row) => row.inside)) {
      shown += level.reduce((sum, row) => sum + (row.call.calls?.length ?? 0), 0);
      if (shown > rowsAtFirst && level[0] !== this.root) break;
      for (const row of level) row.setOpen(true);
    }
    let first = this.root;
    for (; first.call.calls?.at(-1).failed; first = first.inside.at(-1)) first.setOpen(true);
    this.stopped = first.call.failed && first;
    this.show(first);
  }

  show(row) {
    if (this.selected) Object.assign(this.selected.item, { ariaSelected: "false", tabIndex: -1 });
    this.selected = row;
    Object.assign(row.item, { ariaSelected: "true", tabIndex: 0 });
    this.cards.scroller.replaceChildren(...cards(row.call, this.values, { asBoxes: this.asBoxes, isPending: row.isPending }));
    this.source.show(row.call, row === this.stopped);
    this.isFollowing = true;
    this.follow();
    this.cards.update();
  }

  // The chosen row stays in view until the reader scrolls away.
  follow() {
    if (this.isFollowing) keepInView(this.selected.line, 48);
    this.calls.update();
  }

  focus() {
    this.selected.item.focus({ preventScroll: true });
  }

  select(row) {
    this.show(row);
    this.focus();
  }

  move(by) {
    const rows = [...this.root.visible()];
    this.select(rows[Math.min(Math.max(rows.indexOf(this.selected) + by, 0), rows.length - 1)]);
  }

  // Ends the revealing or the opening that is in progress.
  settle() {
    clearTimeout(this.opening);
    this.list.ariaBusy = false;
    this.reveal?.end();
    this.reveal = undefined;
  }

  setOpen(row, open) {
    this.settle();
    row.setOpen(open);
    this.select(row);
  }

  foldAll() {
    this.settle();
    this.reveal = new Reveal(this.root);
    this.select(this.root);
  }

  openAll() {
    this.settle();
    this.select(this.selected);
    this.openSome(this.root.all());
  }

  // A big tree opens a slice at a time, so that the page never freezes.
  openSome(rows) {
    let made = 0;
    for (let next = rows.next(); !next.done; next = rows.next()) {
      next.value.setOpen(true);
      made += next.value.inside.length;
      if (made > rowsAtOnce) {
        this.opening = setTimeout(() => this.openSome(rows));
        break;
      }
    }
    this.list.ariaBusy = made > rowsAtOnce;
    this.follow();
  }

  forward() {
    if (this.reveal) this.select(this.reveal.forward());
    else if (this.selected.call.calls && !this.selected.isOpen) this.setOpen(this.selected, true);
    else this.move(1);
  }

  back() {
    if (this.reveal) this.select(this.reveal.back());
    else this.move(-1);
  }
}

// Draws the JSON of a page.Trace inside host.
export function mountTrace(host, data) {
  const tree = new Tree(data);
  const toggleBoxes = () => {
    tree.asBoxes = !tree.asBoxes;
    boxes.setAttribute("aria-pressed", tree.asBoxes);
    tree.show(tree.selected);
  };
  const boxes = button("draw", "Boxes", toggleBoxes);
  const [forward, foldAll, openAll] = [() => tree.forward(), () => tree.foldAll(), () => tree.openAll()];
  const view = mountView(host, data, {
    kind: "trace",
    controls: [button("fold", "Fold all", foldAll), button("next", "Next", forward), button("open", "Open all", openAll), boxes],
    content: [element("div", "panes", tree.calls.whole, element("div", "chosen", tree.cards.whole, tree.source.whole))],
    focus: () => tree.focus(),
    // A presenter's remote sends PageDown and PageUp.
    keys: {
      ArrowDown: () => tree.move(1), ArrowUp: () => tree.move(-1), Home: () => tree.move(-Infinity), End: () => tree.move(Infinity),
      ArrowRight: () => (tree.selected.isOpen ? tree.move(1) : tree.setOpen(tree.selected, true)),
      ArrowLeft: () => (tree.selected.isOpen ? tree.setOpen(tree.selected, false) : tree.select(tree.selected.parent ?? tree.root)),
      Enter: () => tree.setOpen(tree.selected, !tree.selected.isOpen),
      " ": forward, PageDown: forward, PageUp: () => tree.back(), f: foldAll, a: openAll, b: toggleBoxes,
    },
    hints: [["↑ ↓", "choose a call"], ["← →", "fold, open"], ["F", "fold all"], ["Space", "reveal the next"], ["A", "open all"], ["B", "boxes"]],
  });
  boxes.setAttribute("aria-pressed", false);
  tree.openAtFirst();
  return { focus: view.focus };
}
