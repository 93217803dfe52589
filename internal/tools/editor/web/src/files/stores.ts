// The two places where files are saved.

import { messageOf } from "../emitter";
import type { Machine } from "../machine/machine";
import { notify } from "../notices";
import type { File } from "../protocol";
import { type Bytes, decodePlain, encode, fromBase64, toBase64 } from "./bytes";
import { randomID, type Shelf } from "./shelf";

/** A file's version changes whenever it is written, and is "" if there is no file. */
export interface Store {
  /** Where the files are, and where another change may come from, for sentences. */
  readonly words: { place: string; elsewhere: string };
  list(): Promise<string[]>;
  /** May leave out the bytes of a version that is known. */
  read(name: string, known?: string): Promise<{ bytes?: Bytes; version: string }>;
  /** Replaces or, with no bytes, removes that version. If the file has another, it changes nothing. */
  write(name: string, bytes: Bytes | undefined, version: string): Promise<{ version: string; conflict?: boolean }>;
}

export function folderStore(machine: Machine, folder: string): Store {
  return {
    words: { place: `in ${folder}`, elsewhere: "on disk or in another tab" },
    list: () => machine.ask("list", {}),
    async read(name, known = "") {
      const { bytes, version } = await machine.ask("read", { name, version: known });
      return { bytes: bytes === null ? undefined : fromBase64(bytes), version };
    },
    write: (name, bytes, version) => machine.ask("write", { name, bytes: bytes ? toBase64(bytes) : null, version }),
  };
}

/** Keeps a site's files, over its starters, and keeps the worker's copy of them up to date. */
export class BrowserStore implements Store {
  readonly words = { place: "in this browser", elsewhere: "in another tab or by a program" };
  private readonly sent = new Map<string, string>();

  constructor(
    private readonly machine: Machine,
    private readonly shelf: Shelf,
    private readonly starters: File[],
  ) {
    machine.on("started", () => {
      this.sent.clear();
      this.sendChanges();
    });
    machine.on("file", (file) => this.takeFromProgram(file));
    addEventListener("storage", ({ key }) => key?.includes(" file ") && this.sendChanges());
  }

  private names() {
    return [...new Set([...this.starters.map(({ name }) => name), ...this.shelf.names("file")])];
  }

  private find(name: string, file = this.shelf.get("file", name)) {
    if (file) {
      const bytes = () => (file.text === undefined ? fromBase64(file.bytes ?? "") : encode(file.text));
      return { version: file.version, bytes };
    }
    const starter = this.starters.find((each) => each.name === name);
    return { version: starter ? "starter" : "", bytes: () => starter && fromBase64(starter.bytes ?? "") };
  }

  private put(name: string, bytes?: Bytes) {
    if (!bytes) return this.shelf.remove("file", name);
    const plain = decodePlain(bytes);
    const isExact = plain && !plain.manner.mark && !bytes.includes(13);
    this.shelf.put("file", name, {
      version: randomID(),
      ...(isExact ? { text: plain.text } : { bytes: toBase64(bytes) }),
    });
  }

  private sendChanges() {
    const unreadable = this.shelf.names("file").filter((name) => !this.shelf.peek("file", name));
    for (const name of new Set([...this.names(), ...this.sent.keys()])) {
      const file = unreadable.includes(name) ? undefined : this.find(name);
      if (!file || file.version === this.sent.get(name)) continue;
      const bytes = file.bytes();
      this.machine.tell("file", { name, bytes: bytes ? toBase64(bytes) : null });
      this.sent.set(name, file.version);
    }
  }

  private takeFromProgram({ name, bytes }: File) {
    try {
      this.put(name, bytes === null ? undefined : fromBase64(bytes));
      this.sent.set(name, this.find(name).version);
    } catch (error) {
      notify("written", `The program wrote ${name}, but it is not saved: ${messageOf(error)}.`);
    }
  }

  async list() {
    return this.names();
  }

  async read(name: string, known?: string) {
    const { version, bytes } = this.find(name);
    return { version, bytes: version === known ? undefined : bytes() };
  }

  async write(name: string, bytes: Bytes | undefined, version: string) {
    const conflict = this.find(name).version !== version;
    if (!conflict) {
      this.put(name, bytes);
      this.sendChanges();
    }
    return { version: this.find(name).version, conflict };
  }
}
