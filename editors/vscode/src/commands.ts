import { basename, dirname } from "node:path";
import {
  ProcessExecution,
  Task,
  type TaskExecution,
  TaskScope,
  type TextEditor,
  tasks,
  window,
  workspace,
} from "vscode";
import { findShido } from "./find";

/** Runs the file, and leaves the REPL open inside it, as DrRacket does. */
export const run = command("Run", async (file) => ["-i", file]);

export const test = command("Test", async (file) => ["test", file]);

let lastTraced = "";

/** Traces the selection, or else an expression that it asks for. */
export const trace = command("Trace", async (file, editor) => {
  const expression =
    editor.document.getText(editor.selection).trim() ||
    (await window.showInputBox({
      prompt: "The expression to trace, or nothing for the file's last",
      placeHolder: "(f 3)",
      value: lastTraced,
    }));
  if (expression === undefined) {
    return undefined;
  }
  lastTraced = expression;
  return ["trace", file, `--eval=${expression}`];
});

type Arguments = (file: string, editor: TextEditor) => Promise<string[] | undefined>;

/** Makes a command that saves the files, and starts shido in the folder of the current one. */
function command(title: string, argumentsFor: Arguments): () => Promise<void> {
  return async () => {
    const editor = window.activeTextEditor;
    const shido = findShido();
    if (!editor || !shido || !workspace.isTrusted) {
      return;
    }
    const saved = editor.document.isUntitled ? await workspace.save(editor.document.uri) : editor.document.uri;
    if (!saved || !(await saveSchemeFiles())) {
      return;
    }
    // With a folder in front, no file's name is taken for a flag or a command.
    const args = await argumentsFor(`./${basename(saved.fsPath)}`, editor);
    if (args) {
      await start(title, new ProcessExecution(shido, args, { cwd: dirname(saved.fsPath) }));
    }
  };
}

async function saveSchemeFiles(): Promise<boolean> {
  const unsaved = workspace.textDocuments.filter((d) => d.languageId === "shido" && d.isDirty && !d.isUntitled);
  return (await Promise.all(unsaved.map((d) => d.save()))).every(Boolean);
}

/** Starts a process in a terminal, with no shell in between, in place of the last one. */
async function start(title: string, execution: ProcessExecution): Promise<void> {
  await Promise.all(tasks.taskExecutions.filter(({ task }) => task.definition.type === "shido").map(stop));
  const task = new Task({ type: "shido", title }, TaskScope.Workspace, title, "shido", execution);
  task.presentationOptions = { clear: true, echo: false, focus: title === "Run", showReuseMessage: false };
  await tasks.executeTask(task);
}

function stop(running: TaskExecution): Promise<void> {
  return new Promise((resolve) => {
    const listener = tasks.onDidEndTask(({ execution }) => {
      if (execution === running) {
        listener.dispose();
        resolve();
      }
    });
    running.terminate();
  });
}
