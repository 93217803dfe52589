// All that the page keeps in the browser. A key is "shido SCOPE KIND NAME", and its value
// is JSON with a format. Every later release must read each format that was ever written.

const format = 1;

interface Kinds {
  /** A site's file: text if it is UTF-8, and else bytes. */
  file: { version: string; text?: string; bytes?: string };
  /** Text that is not saved yet, and the version that it was made from. */
  draft: { name: string; text: string; version: string };
  tabs: { names: string[]; active: string };
  setting: { value: string };
}

export class Shelf {
  constructor(
    private readonly scope: string,
    private readonly area: "localStorage" | "sessionStorage",
  ) {}

  private key(kind: keyof Kinds, name: string) {
    return `shido ${encodeURIComponent(this.scope)} ${kind} ${name}`;
  }

  private get storage(): Storage | undefined {
    try {
      return window[this.area] ?? undefined;
    } catch {
      return undefined;
    }
  }

  get isForbidden() {
    return this.storage === undefined;
  }

  names(kind: keyof Kinds) {
    const prefix = this.key(kind, "");
    const keys = Object.keys(this.storage ?? {}).filter((key) => key.startsWith(prefix));
    return keys.map((key) => key.slice(prefix.length)).sort();
  }

  /** Throws for what this release cannot read, so that nothing is written over it. */
  get<Kind extends keyof Kinds>(kind: Kind, name: string): Kinds[Kind] | undefined {
    const stored = this.storage?.getItem(this.key(kind, name));
    if (!stored) return undefined;
    const value = JSON.parse(stored);
    if (value.format !== format) throw new Error("a later release of shido stored it");
    return value;
  }

  /** Is get for what the page can do without. */
  peek<Kind extends keyof Kinds>(kind: Kind, name: string) {
    try {
      return this.get(kind, name);
    } catch {
      return undefined;
    }
  }

  put<Kind extends keyof Kinds>(kind: Kind, name: string, value: Kinds[Kind]) {
    if (!this.storage) throw new Error("this browser does not let the page store anything");
    try {
      this.storage.setItem(this.key(kind, name), JSON.stringify({ format, ...value }));
    } catch {
      throw new Error("this browser's storage is full");
    }
  }

  /** Is put that only reports whether it worked. */
  offer<Kind extends keyof Kinds>(kind: Kind, name: string, value: Kinds[Kind]) {
    try {
      this.put(kind, name, value);
      return true;
    } catch {
      return false;
    }
  }

  remove(kind: keyof Kinds, name: string) {
    this.storage?.removeItem(this.key(kind, name));
  }
}

export const randomID = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
