import { headerOf } from "../code/header";
import { askFor, choice, dialog, h } from "../dom";
import { attempt, notify } from "../notices";
import { encode } from "./bytes";
import type { Document } from "./document";
import { download } from "./download";
import { checkName, isProgram } from "./names";
import { openLink } from "./share";
import type { Workspace } from "./workspace";

const largestFile = 8 << 20;

async function newName(workspace: Workspace, typed: string) {
  const name = /\.[^/]+$/.test(typed) ? typed : `${typed}.rkt`;
  checkName(name);
  if ((await workspace.names()).includes(name)) throw new Error(`There is a file named ${name} already.`);
  return name;
}

export function newFile(workspace: Workspace) {
  askFor("New file", "Its name", "untitled.rkt", async (typed) => {
    const name = await newName(workspace, typed);
    const language = headerOf(workspace.active?.text ?? "").name || "racket";
    await workspace.lend(new Map([[name, name.endsWith(".rkt") ? `#lang ${language}\n\n` : ""]]));
    const created = await workspace.open(name);
    created.view.dispatch({ selection: { anchor: created.text.length } });
    created.view.focus();
    await created.save(true);
  });
}

/** Copies files from the user's computer, and replaces none. */
export async function takeFiles(workspace: Workspace, files: File[]) {
  for (const file of files) {
    if (file.size > largestFile) throw new Error(`${file.name} is larger than 8 MB, the editor's limit.`);
    const name = await workspace
      .create(file.name, new Uint8Array(await file.arrayBuffer()))
      .catch(async (error: Error) => {
        if (!isProgram(file.name)) throw new Error(`${file.name} is not saved: ${error.message}.`);
        await workspace.lend(new Map([[file.name, (await file.text()).replace(/\r\n?/g, "\n")]]));
        notify(`about ${file.name}`, `${file.name} is not saved: ${error.message}.`);
        return file.name;
      });
    if (name !== file.name) notify(`about ${name}`, `There is a ${file.name} already, so this one is ${name}.`);
    else if (!isProgram(name)) notify(`about ${name}`, `${name} is now among your files.`);
    if (isProgram(name)) (await workspace.open(name)).view.focus();
  }
}

function pickFiles(workspace: Workspace) {
  const picker = h("input", { type: "file", multiple: true, hidden: true, className: "picker" });
  picker.onchange = () => attempt(() => takeFiles(workspace, [...(picker.files ?? [])]));
  document.querySelector(".picker")?.remove();
  document.body.append(picker);
  picker.click();
}

async function remove(workspace: Workspace, removed: Document) {
  const { name, saved } = removed;
  if (saved.version && (await workspace.store.write(name, undefined, saved.version)).conflict) {
    throw new Error(`${name} was changed ${workspace.store.words.elsewhere}, so it stays.`);
  }
  workspace.discard(removed);
}

function rename(workspace: Workspace, old: Document) {
  askFor("Rename", "The file's new name", old.name, async (typed) => {
    const name = await workspace.create(await newName(workspace, typed), old.bytes);
    (await workspace.open(name)).view.focus();
    await attempt(() => remove(workspace, old));
  });
}

function confirmRemoval(workspace: Workspace, removed: Document) {
  const keep = choice("Keep it", () => {});
  const go = choice("Delete it", () => attempt(() => remove(workspace, removed)), { className: "danger" });
  dialog(
    "Delete",
    h("p", {}, `Delete ${removed.name}? This cannot be undone.`),
    h("div", { className: "row" }, keep, go),
  );
}

export async function filesDialog(workspace: Workspace) {
  const { active, store } = workspace;
  const names = await store.list().catch(() => [...workspace.documents.keys()]);
  const open = async (name: string) => {
    const isText = !/\.(png|jpe?g|gif|pdf|zip)$/i.test(name);
    if (isText) (await workspace.open(name)).view.focus();
    else download(name, (await store.read(name)).bytes ?? encode(""));
  };
  const items = names.map((name) =>
    h(
      "li",
      {},
      choice(h("b", {}, name), () => attempt(() => open(name))),
    ),
  );
  const row = (...buttons: HTMLElement[]) => h("div", { className: "row" }, ...buttons);
  const aboutActive = (shown: Document) => [
    h("h3", {}, shown.name),
    row(
      choice("Download", () => download(shown.name, shown.bytes)),
      choice("Rename…", () => rename(workspace, shown)),
      choice("Delete…", () => confirmRemoval(workspace, shown)),
    ),
  ];
  dialog(
    "Files",
    row(
      choice("New file…", () => newFile(workspace), { className: "primary" }),
      choice("Open from this computer…", () => pickFiles(workspace)),
      choice("Open a link…", () => askFor("Open a link", "The link", "", (link) => openLink(workspace, link))),
    ),
    ...(active ? aboutActive(active) : []),
    h("h3", {}, `Saved ${store.words.place}`),
    items.length > 0
      ? h("ul", { className: "choices" }, ...items)
      : h("p", { className: "faint" }, "Nothing yet. A file is saved as you type."),
  );
}
