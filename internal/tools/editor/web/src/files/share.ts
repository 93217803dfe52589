import { button, dialog, h } from "../dom";
import { announce, notify } from "../notices";
import { fromLink, toFragment } from "./link";
import { folderOf, freeName } from "./names";
import type { Workspace } from "./workspace";

/** Opens a link's files in a folder of their own. It runs nothing, and saves nothing until they are edited. */
export async function openLink(workspace: Workspace, link: string) {
  const texts = await fromLink(link);
  const names = await workspace.names();
  const folder = freeName("shared", (each) => names.some((name) => name === each || name.startsWith(`${each}/`)));
  const placed = new Map([...texts].map(([name, text]) => [`${folder}/${name}`, text]));
  await workspace.lend(placed);
  const [main = ""] = placed.keys();
  const opened = await workspace.open(main);
  notify(`about ${main}`, `This program came from a link, and has not run. If you edit it, it is saved as ${main}.`);
  // Once it is a file, a reload must not open the link again.
  opened.settled.on(() => {
    if (opened.saved.version && link.endsWith(location.hash)) history.replaceState(null, "", location.pathname);
  });
}

function copyable(label: string) {
  const field = h("input", { readOnly: true, onfocus: () => field.select() });
  const copy = button("Copy", async () => {
    field.select();
    await navigator.clipboard.writeText(field.value);
    copy.textContent = "Copied";
    announce("Copied");
  });
  return { field, row: h("div", { className: "row" }, h("label", {}, label, field), copy) };
}

/** site is the address at which links open. A page on the user's own machine has none, and asks. */
export async function shareDialog(workspace: Workspace, site?: string) {
  if (workspace.active?.saved.original)
    throw new Error("A link holds only text. Edit a copy of this file, and share that.");
  const main = workspace.active?.name ?? "";
  const all = [...(await workspace.withRequired(main))];
  const top = all.every(([name]) => name.startsWith(folderOf(main))) ? folderOf(main).length : 0;
  const texts = new Map(all.map(([name, text]) => [name.slice(top), text]));
  const fragment = await toFragment(texts);

  const [link, frame] = [copyable("Link"), copyable("To embed it in a course page")];
  const address = h("input", { type: "url", value: site ?? workspace.shelf.peek("setting", "site")?.value ?? "" });
  const update = () => {
    const base = address.value.trim().replace(/[?#].*/, "");
    link.field.value = base + fragment;
    frame.field.value = `<iframe src="${base.replaceAll('"', "%22")}?embed${fragment}" title="shido" width="100%" height="520"></iframe>`;
    frame.row.hidden = !base;
  };
  address.oninput = () => {
    workspace.shelf.offer("setting", "site", { value: address.value });
    update();
  };
  update();
  const asking = [
    h("label", {}, "The address of your course's shido site, if it has one", address),
    h(
      "p",
      { className: "faint" },
      "With no address, the other person pastes the link under Files, in their own shido.",
    ),
  ];
  const holds = `The link itself holds ${[...texts.keys()].join(", ")}. Nothing is sent anywhere.`;
  dialog("Share", h("p", {}, holds), link.row, frame.row, ...(site ? [] : asking));
}
