import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { debounced, Emitter, messageOf } from "../emitter";
import { dismiss, notify } from "../notices";
import type { Decoded } from "../protocol";
import { type Bytes, encode, type Manner } from "./bytes";
import { download } from "./download";
import { baseOf } from "./names";
import { randomID, type Shelf } from "./shelf";
import type { Store } from "./stores";

/** What a store held under a name. */
export type Content = {
  text: string;
  version: string;
  manner: Manner;
  /** Of a file in DrRacket's own format, which is never written. */
  original?: { bytes: Bytes; objects: Decoded["objects"] };
};

export interface Keeper {
  store: Store;
  shelf: Shelf;
  read(name: string): Promise<Content>;
  keepCopy(name: string, text: string): Promise<unknown>;
  discard(document: Document): void;
  reopen(document: Document): Promise<unknown>;
}

const saveAfter = 400;

/** An open file. Each keystroke goes to a draft in the browser, and a pause saves it. */
export class Document {
  readonly view: EditorView;
  /** The text as it was when it was opened. */
  readonly opened: string;
  readonly edited = new Emitter();
  readonly settled = new Emitter();
  inConflict = false;
  /** Whether the text would be lost with the tab. */
  atRisk = false;

  private readonly draftID = randomID();
  private readonly saveSoon = debounced(saveAfter, () => this.save());
  private queue = Promise.resolve();
  private isClosed = false;

  constructor(
    readonly name: string,
    public saved: Content,
    private readonly keeper: Keeper,
    extensions: (document: Document) => Extension,
  ) {
    this.opened = saved.text;
    const listener = EditorView.updateListener.of(({ docChanged }) => docChanged && this.changed());
    this.view = new EditorView({ doc: saved.text, extensions: [listener, extensions(this)] });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  get isDirty() {
    return this.text !== this.saved.text;
  }

  get bytes() {
    return this.saved.original?.bytes ?? encode(this.text, this.saved.manner);
  }

  /** Can be undone, like any edit. */
  replaceText(text: string) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
  }

  /** Takes over the text of a tab that ended before it could save. */
  recover(text: string, version: string) {
    this.saved = { ...this.saved, version };
    this.replaceText(text);
  }

  private changed() {
    this.keepDraft();
    this.saveSoon();
    this.edited.emit();
  }

  private keepDraft() {
    const { shelf } = this.keeper;
    const draft = { name: this.name, text: this.text, version: this.saved.version };
    // What was typed here and then replaced from elsewhere is nowhere else, though it was once saved.
    const isOnlyHere = draft.text !== this.saved.text || (this.inConflict && draft.text !== this.opened);
    if (!isOnlyHere) shelf.remove("draft", this.draftID);
    this.atRisk = isOnlyHere && !shelf.offer("draft", this.draftID, draft);
  }

  /** Does one thing with the store at a time, so that this tab never conflicts with itself. */
  private inTurn(work: () => Promise<void>) {
    const failed = (error: unknown) => {
      if (!this.isDirty) return;
      const safety = this.atRisk ? "Download it before you close this tab." : "This browser keeps your text.";
      notify(`unsaved ${this.name}`, `${baseOf(this.name)} is not saved: ${messageOf(error)}. ${safety}`, {
        Download: () => download(this.name, this.bytes),
        "Try again": () => this.save(),
      });
    };
    this.queue = this.queue
      .then(() => (this.isClosed ? undefined : work()))
      .catch(failed)
      .then(() => this.settled.emit());
    return this.queue;
  }

  /** With evenIfSame, it also saves what has never been saved, such as an example. */
  save(evenIfSame = false) {
    return this.inTurn(async () => {
      if (this.inConflict || this.saved.original) return;
      if (this.isDirty || (evenIfSame && !this.saved.version)) await this.writeOver(this.saved.version);
      dismiss(`unsaved ${this.name}`);
    });
  }

  /** Looks for a change from elsewhere. */
  check() {
    return this.inTurn(async () => {
      if (this.inConflict || this.saved.original) return;
      const { version } = await this.keeper.store.read(this.name, this.saved.version);
      if (version !== this.saved.version) await this.offerChoice();
    });
  }

  private async writeOver(old: string) {
    const text = this.text;
    const { version, conflict } = await this.keeper.store.write(this.name, this.bytes, old);
    if (conflict) await this.offerChoice();
    else this.agreeOn({ ...this.saved, text, version });
  }

  private agreeOn(content: Content) {
    this.saved = content;
    this.inConflict = false;
    this.keepDraft();
    dismiss(`conflict ${this.name}`);
  }

  private async offerChoice() {
    const other = await this.keeper.read(this.name);
    if (other.version && !other.original && other.text === this.text) return this.agreeOn(other);
    this.inConflict = true;
    this.keepDraft();
    const keepMine = () => this.inTurn(() => this.writeOver(other.version));
    const takeOther = async () => {
      const latest = await this.keeper.read(this.name);
      if (latest.original) return this.keeper.reopen(this);
      this.agreeOn(latest);
      this.replaceText(this.saved.text);
    };
    const keepBoth = () => this.keeper.keepCopy(this.name, this.text).then(takeOther);
    const [topic, { elsewhere }] = [`conflict ${this.name}`, this.keeper.store.words];
    dismiss(topic);
    if (!other.version)
      return notify(topic, `${this.name} was removed ${elsewhere}.`, {
        "Save it again": keepMine,
        "Let it go": () => this.keeper.discard(this),
      });
    notify(topic, `${this.name} was changed ${elsewhere}. Which text do you want?`, {
      "Keep both": keepBoth,
      "Use the other": takeOther,
      ...(other.original ? {} : { "Keep mine": keepMine }),
    });
  }

  close() {
    this.isClosed = true;
    this.keeper.shelf.remove("draft", this.draftID);
    for (const topic of ["conflict", "unsaved", "about"]) dismiss(`${topic} ${this.name}`);
    this.view.destroy();
  }
}
