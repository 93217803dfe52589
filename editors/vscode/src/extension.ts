import { commands, type ExtensionContext, type FileSystemWatcher, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { run, test, trace } from "./commands";
import { findShido } from "./find";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const watcher = workspace.createFileSystemWatcher("**/*.{rkt,scm,ss,sld,rktl}");
  context.subscriptions.push(
    watcher,
    commands.registerCommand("shido.run", run),
    commands.registerCommand("shido.test", test),
    commands.registerCommand("shido.trace", trace),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("shido.path") && startServer(watcher)),
  );
  await startServer(watcher);
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  if (running?.isRunning()) {
    await running.dispose();
  }
}

async function startServer(watcher: FileSystemWatcher): Promise<void> {
  await deactivate();
  const shido = findShido();
  if (!shido) {
    return;
  }
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "shido" }));
  client = new LanguageClient(
    "shido",
    "shido",
    { command: shido, args: ["lsp"] },
    { documentSelector, synchronize: { fileEvents: watcher } },
  );
  await client.start();
}
