import "../style/all.css";
import { h } from "./dom";
import { messageOf } from "./emitter";
import { encode, toBase64 } from "./files/bytes";
import { assignment, lendExample } from "./files/examples";
import { fromLink, holdsProgram } from "./files/link";
import { isProgram } from "./files/names";
import { openLink } from "./files/share";
import { Shelf } from "./files/shelf";
import { BrowserStore, folderStore } from "./files/stores";
import { Workspace } from "./files/workspace";
import { socketLink, workerLink } from "./machine/links";
import { Machine } from "./machine/machine";
import { announcer, attempt, dismiss, notify } from "./notices";
import { World } from "./panels/world";
import type { Setup } from "./protocol";
import { applySettings } from "./settings";
import { buildWorkbench } from "./workbench";

const machine = new Machine();

/** The window of a big-bang that was run from the command line. */
function startWindow() {
  const main = h("main", { className: "window" });
  World.playAll(machine, (world, title) => {
    document.title = title;
    main.replaceChildren(h("h1", {}, title), world.element, announcer);
    return () => world.element.querySelector("canvas")?.remove();
  });
  document.body.replaceChildren(main);
  machine.connect(socketLink);
}

function startEdit(setup: Setup) {
  const { folder = "" } = setup;
  machine.on("lost", () =>
    notify("lost", "shido edit is no longer running. Start it again, and your text will be there."),
  );
  return new Workspace(folderStore(machine, folder), new Shelf(folder, "localStorage"), machine);
}

function startSite(starters: Setup["starters"], shelf: Shelf) {
  machine.on("lost", ({ reason }) => reason && notify("lost", `${reason}.`));
  // Only once the wasm is here, so that it is not fetched twice.
  machine.on("ready", () => navigator.serviceWorker?.register("offline.js").catch(() => {}));
  return new Workspace(new BrowserStore(machine, shelf, starters ?? []), shelf, machine);
}

/** An example in a course page has only the link's files, and keeps changes only as long as the tab. */
async function startEmbedded() {
  const starters = [...(await fromLink(location.hash))].map(([name, text]) => ({
    name,
    bytes: toBase64(encode(text)),
  }));
  document.body.className = "embedded";
  addEventListener("hashchange", () => location.reload());
  return startSite(starters, new Shelf(location.pathname + location.hash, "sessionStorage"));
}

async function openFirstFiles(workspace: Workspace, wanted?: string) {
  const tabs = workspace.shelf.peek("tabs", "");
  const files = await workspace.store.list();
  for (const name of tabs?.names ?? []) {
    await attempt(async () => ((await lendExample(workspace, name)) || files.includes(name)) && workspace.load(name));
  }
  const remembered = workspace.documents.has(tabs?.active ?? "") ? tabs?.active : undefined;
  const first = wanted ?? remembered ?? files.find((name) => isProgram(name) && !name.includes("/"));
  if (!first) await lendExample(workspace, assignment.name);
  await attempt(() => workspace.open(first ?? assignment.name));
  await workspace.recoverDrafts();
}

async function start() {
  const setup: Setup = await (await fetch("setup.json")).json();
  if (setup.mode === "window") return startWindow();
  const isSite = setup.mode === "site";
  const isEmbedded = isSite && new URLSearchParams(location.search).has("embed");
  const scope = new URL(".", location.href).pathname;
  const workspace = isEmbedded
    ? await startEmbedded()
    : isSite
      ? startSite(setup.starters, new Shelf(scope, "localStorage"))
      : startEdit(setup);
  applySettings(workspace.shelf);
  buildWorkbench(setup, machine, workspace);
  machine.on("ready", () => dismiss("lost"));
  machine.connect(isSite ? (receive) => workerLink(receive, setup.rules ?? {}) : socketLink);
  if (isSite && workspace.shelf.isForbidden) {
    notify(
      "storage",
      "This browser does not let the page store anything. Download your work before you close the tab.",
    );
  }
  const isNew = !workspace.shelf.peek("tabs", "");
  const starter = isEmbedded ? (await workspace.store.list())[0] : isNew ? setup.starters?.[0]?.name : undefined;
  await attempt(() => openFirstFiles(workspace, setup.open ?? starter));
  if (isEmbedded) return;
  const follow = () => attempt(() => holdsProgram(location.hash) && openLink(workspace, location.hash));
  addEventListener("hashchange", follow);
  await follow();
  workspace.active?.view.focus();
}

start().catch((error) => {
  const why = location.protocol === "file:" ? "It must come from a web server, not from a file." : messageOf(error);
  document.body.replaceChildren(
    h("main", { className: "window" }, h("h1", {}, "The editor cannot start"), h("p", {}, why)),
  );
});
