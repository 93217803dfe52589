import { type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { isComplete } from "../code/forms";
import { newLine, schemeBasics } from "../code/scheme";

/** Where entries are typed. Enter sends one that is complete, and the arrows bring back earlier ones. */
export class Prompt {
  readonly view: EditorView;
  private readonly history: string[] = [];
  private recalled = 0;
  private unsent = "";

  /** take reports whether it has taken the entry. */
  constructor(
    private readonly take: (entry: string) => boolean,
    extension: Extension,
  ) {
    const keys = keymap.of([
      { key: "Enter", run: () => this.enter(), shift: newLine },
      { key: "ArrowUp", run: () => this.recall(-1) },
      { key: "ArrowDown", run: () => this.recall(1) },
    ]);
    const hint = placeholder("Try an expression here, and press Enter");
    this.view = new EditorView({ extensions: [extension, Prec.high(keys), schemeBasics("REPL entry"), hint] });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  get last() {
    return this.history.at(-1) ?? "";
  }

  private set(insert: string) {
    this.view.dispatch({ changes: { from: 0, to: this.text.length, insert }, selection: { anchor: insert.length } });
  }

  private enter() {
    const entry = this.text.trim();
    if (!isComplete(entry)) return newLine(this.view);
    if (!entry || !this.take(entry)) return true;
    if (entry !== this.last) this.history.push(entry);
    this.recalled = this.history.length;
    this.set("");
    return true;
  }

  private recall(step: -1 | 1) {
    const { doc, selection } = this.view.state;
    const isAtEdge = doc.lineAt(selection.main.head).number === (step < 0 ? 1 : doc.lines);
    const wanted = this.recalled + step;
    if (!isAtEdge || wanted < 0 || wanted > this.history.length) return false;
    if (this.recalled === this.history.length) this.unsent = this.text;
    this.recalled = wanted;
    this.set(this.history[wanted] ?? this.unsent);
    return true;
  }
}
