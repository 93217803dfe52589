import type { Extension } from "@codemirror/state";
import { Emitter, messageOf } from "../emitter";
import type { Machine } from "../machine/machine";
import { attempt, notify } from "../notices";
import type { Program } from "../protocol";
import { type Bytes, decodePlain, encode, toBase64, usualManner } from "./bytes";
import { type Content, Document, type Keeper } from "./document";
import { freeName, isProgram, withRequired, withSuffix } from "./names";
import type { Shelf } from "./shelf";
import type { Store } from "./stores";

const checkEvery = 2000;

/** The open documents, and the files around them. */
export class Workspace implements Keeper {
  readonly documents = new Map<string, Document>();
  active?: Document;
  /** Any change: of a text, of what is open, or of what is saved. */
  readonly changed = new Emitter();
  readonly opened = new Emitter<Document>();
  extensions: (document: Document) => Extension = () => [];

  /** Examples and shared programs, which become files only once they are edited. */
  private readonly lent = new Map<string, string>();

  constructor(
    readonly store: Store,
    readonly shelf: Shelf,
    private readonly machine: Machine,
  ) {
    const all = () => [...this.documents.values()];
    const checkAll = () => document.hidden || all().map((each) => each.check());
    addEventListener("focus", checkAll);
    setInterval(checkAll, checkEvery);
    addEventListener("beforeunload", (event) => all().some((each) => each.atRisk) && event.preventDefault());
    document.addEventListener("visibilitychange", () => all().map((each) => each.save()));
    machine.on("started", () => all().map((each) => each.save()));
  }

  async read(name: string): Promise<Content> {
    const { bytes, version } = await this.store.read(name);
    if (!bytes) return { text: this.lent.get(name) ?? "", version, manner: usualManner };
    const plain = decodePlain(bytes);
    if (plain) return { ...plain, version };
    const { text, isWXME, objects } = await this.machine.ask("decode", { name, bytes: toBase64(bytes) });
    return { text, version, manner: usualManner, original: isWXME ? { bytes, objects } : undefined };
  }

  /** Gives a file's document, without turning to it. */
  async load(name: string) {
    const content =
      this.documents.get(name)?.saved ??
      (await this.read(name).catch((error) => {
        throw new Error(`${name} cannot be opened: ${messageOf(error)}.`);
      }));
    return this.documents.get(name) ?? this.add(name, content);
  }

  private add(name: string, content: Content) {
    const added = new Document(name, content, this, this.extensions);
    added.edited.on(() => this.changed.emit());
    added.settled.on(() => {
      if (added.saved.version && this.lent.delete(name)) attempt(() => this.keepRequired(name));
      this.changed.emit();
    });
    this.documents.set(name, added);
    this.opened.emit(added);
    this.rearranged();
    return added;
  }

  async open(name: string) {
    const opened = await this.load(name);
    this.active = opened;
    this.rearranged();
    return opened;
  }

  /** Refuses if text would be lost. */
  async close(closed: Document) {
    await closed.save();
    if (closed.isDirty) throw new Error(`${closed.name} is not saved, so it stays open.`);
    this.discard(closed);
  }

  discard(closed: Document) {
    closed.close();
    this.documents.delete(closed.name);
    if (this.active === closed) this.active = [...this.documents.values()].at(-1);
    this.rearranged();
  }

  reopen(document: Document) {
    this.discard(document);
    return this.open(document.name);
  }

  private rearranged() {
    this.changed.emit();
    this.shelf.offer("tabs", "", { names: [...this.documents.keys()], active: this.active?.name ?? "" });
  }

  async names() {
    return [...new Set([...(await this.store.list()), ...this.documents.keys(), ...this.lent.keys()])];
  }

  /** Saves a new file under that name or, if it is taken, a like one, which it gives. */
  async create(wanted: string, bytes: Bytes) {
    const taken = await this.names();
    for (;;) {
      const name = freeName(wanted, (each) => taken.includes(each));
      if (!(await this.store.write(name, bytes, "")).conflict) return name;
      taken.push(name);
    }
  }

  async keepCopy(name: string, text: string) {
    const copy = await this.create(withSuffix(name, "-mine"), encode(text));
    await this.load(copy);
    notify(`about ${copy}`, `Your text is now in ${copy}.`);
  }

  /** Makes texts usable as files, where there are none of their names. */
  async lend(texts: Map<string, string>) {
    for (const [name, text] of texts) if (!(await this.store.read(name)).version) this.lent.set(name, text);
  }

  private async keepRequired(main: string) {
    for (const [name, text] of await this.withRequired(main)) {
      if (!this.lent.has(name)) continue;
      await (this.documents.get(name)?.save(true) ?? this.store.write(name, encode(text), ""));
      if (!this.documents.has(name)) this.lent.delete(name);
    }
  }

  withRequired(main: string) {
    return withRequired(main, async (name) => {
      const content = this.documents.has(name) ? undefined : await this.read(name);
      return this.documents.get(name)?.text ?? (content?.version || content?.text ? content.text : undefined);
    });
  }

  /** The texts that count in the place of what is saved. */
  texts() {
    const texts = new Map(this.lent);
    for (const each of this.documents.values()) {
      if (!each.saved.original && (isProgram(each.name) || each.isDirty || each === this.active)) {
        texts.set(each.name, each.text);
      }
    }
    return texts;
  }

  program(): Program {
    return { main: this.active?.name ?? "", texts: Object.fromEntries(this.texts()) };
  }

  /** Opens what earlier tabs could not save. */
  async recoverDrafts() {
    for (const id of this.shelf.names("draft")) {
      const draft = this.shelf.peek("draft", id);
      if (!draft) continue;
      await attempt(async () => {
        const found = await this.open(draft.name);
        if (found.text !== draft.text && (found.isDirty || found.saved.original))
          await this.keepCopy(draft.name, draft.text);
        else if (found.text !== draft.text) found.recover(draft.text, draft.version);
        this.shelf.remove("draft", id);
        await found.save();
      });
    }
  }
}
