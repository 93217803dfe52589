import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { ConfigurationTarget, window, workspace } from "vscode";

const programName = process.platform === "win32" ? "shido.exe" : "shido";

/** Finds the shido program, or else tells the user how to get it. */
export function findShido(): string | undefined {
  const chosen = workspace
    .getConfiguration("shido")
    .get("path", "")
    .replace(/^~(?=[/\\])/, homedir());
  const candidates = chosen
    ? [chosen, join(chosen, programName)]
    : usualFolders().map((folder) => join(folder, programName));
  // A relative path would start whatever a downloaded folder holds under that name.
  const found = candidates.filter(isAbsolute).find(isProgram);
  if (!found) {
    void askForShido(chosen);
  }
  return found;
}

/** An editor that is started from the desktop often has a shorter PATH than a terminal. */
function usualFolders(): string[] {
  const { PATH = "", GOBIN = "" } = process.env;
  return [
    ...PATH.split(delimiter),
    GOBIN,
    join(homedir(), "go", "bin"),
    join(homedir(), ".local", "bin"),
    "/usr/local/bin",
  ];
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

async function askForShido(chosen: string): Promise<void> {
  const where = chosen ? `at ${chosen}` : "on the PATH";
  const message = `There is no shido ${where}: unpack the shido archive from your course, then choose the program inside it.`;
  if (!(await window.showErrorMessage(message, "Choose shido"))) {
    return;
  }
  const [program] = (await window.showOpenDialog({ title: "Choose the shido program" })) ?? [];
  if (program) {
    await workspace.getConfiguration("shido").update("path", program.fsPath, ConfigurationTarget.Global);
  }
}
