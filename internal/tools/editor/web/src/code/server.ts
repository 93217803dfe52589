import type { Text } from "@codemirror/state";
import { debounced, Emitter } from "../emitter";
import type { Workspace } from "../files/workspace";
import type { Machine } from "../machine/machine";
import type { LanguageMessage } from "../protocol";

export type Position = { line: number; character: number };
export type Range = { start: Position; end: Position };
export type TextEdit = { range: Range; newText: string };
export type WorkspaceEdit = { changes: Record<string, TextEdit[]> };
export type Mistake = { range: Range; severity: number; message: string };
export type Action = { title: string; edit?: WorkspaceEdit; diagnostics?: Mistake[] };
export type Suggestion = { label: string; detail?: string; documentation: { value: string }; textEdit: TextEdit };

/** The requests about a document that the page makes, each as [parameters, result]. */
interface Queries {
  hover: [{ position: Position }, { contents: { value: string }; range?: Range }];
  completion: [{ position: Position }, Suggestion[]];
  definition: [{ position: Position }, { uri: string; range: Range }[]];
  prepareRename: [{ position: Position }, { placeholder?: string }];
  rename: [{ position: Position; newName: string }, WorkspaceEdit];
  codeAction: [{ range: Range; context: { only?: string[] } }, Action[]];
  onTypeFormatting: [{ position: Position }, TextEdit[]];
  rangeFormatting: [{ range: Range }, TextEdit[]];
}

export function positionOf(text: Text, offset: number): Position {
  const line = text.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

export function offsetOf(text: Text, { line, character }: Position) {
  if (line >= text.lines) return text.length;
  const { from, to } = text.line(line + 1);
  return Math.min(from + character, to);
}

export const spanOf = (text: Text, { start, end }: Range) => ({ from: offsetOf(text, start), to: offsetOf(text, end) });
export const rangeOf = (text: Text, { from, to }: { from: number; to: number }): Range => ({
  start: positionOf(text, from),
  end: positionOf(text, to),
});
export const changesOf = (text: Text, edits: TextEdit[]) =>
  edits.map(({ range, newText }) => ({ ...spanOf(text, range), insert: newText }));

const uriOf = (name: string) => `file:///${name.split("/").map(encodeURIComponent).join("/")}`;
export const nameOf = (uri: string) => decodeURIComponent(uri.slice("file:///".length));

const checkAfter = 300;

/** shido's language server, kept in step with the workspace. */
export class LanguageServer {
  /** The mistakes in a file, if its text has not changed since. */
  readonly diagnosed = new Emitter<{ name: string; mistakes: Mistake[] }>();

  private readonly sent = new Map<string, { text: string; version: number }>();
  private readonly awaited = new Map<number, (answer: LanguageMessage) => void>();
  private readonly batch: object[] = [];
  private lastID = 0;
  private isUp = false;

  constructor(
    private readonly machine: Machine,
    private readonly workspace: Workspace,
  ) {
    machine.on("language", (message) => this.receive(message));
    machine.on("ready", () => {
      this.isUp = true;
      this.sent.clear();
      this.send("initialize", { rootUri: "file:///", capabilities: {} }, ++this.lastID);
      this.sync();
    });
    machine.on("lost", () => {
      this.isUp = false;
      for (const id of this.awaited.keys()) this.receive({ id });
    });
    workspace.changed.on(debounced(checkAfter, () => this.sync()));
    workspace.opened.on(({ name }) => this.close(name)); // so that its mistakes are told again
  }

  /** Gives nothing while shido is not there. A text stands in for the file, for this request alone. */
  ask<Method extends keyof Queries>(method: Method, name: string, params: Queries[Method][0], text?: string) {
    return new Promise<Queries[Method][1] | undefined>((resolve, reject) => {
      if (!this.isUp) return resolve(undefined);
      this.sync();
      if (text !== undefined) this.update(name, text);
      this.awaited.set(++this.lastID, ({ result, error }) =>
        error ? reject(new Error(error.message)) : resolve((result ?? undefined) as Queries[Method][1]),
      );
      this.send(`textDocument/${method}`, { textDocument: { uri: uriOf(name) }, ...params }, this.lastID);
      if (text !== undefined) this.sync();
    });
  }

  async apply(edit: WorkspaceEdit | undefined) {
    for (const [uri, edits] of Object.entries(edit?.changes ?? {})) {
      const { view } = await this.workspace.load(nameOf(uri));
      view.dispatch({ changes: changesOf(view.state.doc, edits), userEvent: "input.mend" });
    }
  }

  /** Messages go in batches, so that no file is checked before those that it requires have arrived. */
  private send(method: string, params: object, id?: number) {
    if (this.batch.length === 0) queueMicrotask(() => this.machine.tell("language", this.batch.splice(0)));
    this.batch.push({ jsonrpc: "2.0", id, method, params });
  }

  private sync() {
    if (!this.isUp) return;
    const texts = this.workspace.texts();
    for (const name of this.sent.keys()) if (!texts.has(name)) this.close(name);
    for (const [name, text] of texts) this.update(name, text);
  }

  private close(name: string) {
    if (this.sent.delete(name)) this.send("textDocument/didClose", { textDocument: { uri: uriOf(name) } });
  }

  private update(name: string, text: string) {
    const old = this.sent.get(name);
    if (old?.text === text) return;
    const textDocument = { uri: uriOf(name), version: ++this.lastID };
    this.sent.set(name, { text, version: textDocument.version });
    if (old) this.send("textDocument/didChange", { textDocument, contentChanges: [{ text }] });
    else this.send("textDocument/didOpen", { textDocument: { ...textDocument, text } });
  }

  private receive(message: LanguageMessage) {
    if (message.id !== undefined) {
      this.awaited.get(message.id)?.(message);
      this.awaited.delete(message.id);
    } else if (message.method === "textDocument/publishDiagnostics") {
      const { uri, version, diagnostics } = message.params as { uri: string; version?: number; diagnostics: Mistake[] };
      const name = nameOf(uri);
      const sent = this.sent.get(name);
      if (!sent || sent.version !== version) return;
      if (sent.text === this.workspace.documents.get(name)?.text) this.diagnosed.emit({ name, mistakes: diagnostics });
      else sent.text = "\0"; // an edit may be undone before it is sent, and must still be checked
    }
  }
}
