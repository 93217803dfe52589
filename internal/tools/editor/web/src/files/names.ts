// A file's name counts from the top of the folder, with slashes.

export const baseOf = (name: string) => name.slice(name.lastIndexOf("/") + 1);
export const folderOf = (name: string) => name.slice(0, name.lastIndexOf("/") + 1);
export const isProgram = (name: string) => /\.(rkt|rktl|scm|ss|sld)$/i.test(name);

/** Gives the name that a path means inside a file. */
export function beside(name: string, path: string) {
  const parts: string[] = [];
  for (const part of (path.startsWith("/") ? path : folderOf(name) + path).split(/[/\\]/)) {
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

export function checkName(name: string) {
  if (name.length > 200 || !name.split("/").every((part) => /^[^.\\:*?"<>|\p{Cc}][^\\:*?"<>|\p{Cc}]*$/u.test(part))) {
    throw new Error(`${name.slice(0, 60)} cannot be a file's name. Use one such as lists.rkt or lab1/lists.rkt.`);
  }
}

export const withSuffix = (name: string, suffix: string) => name.replace(/(\.[^./]*)?$/, (ending) => suffix + ending);

/** Gives the name, or else the first of name-2, name-3 and so on that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean) {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = withSuffix(name, `-${number}`);
  return free;
}

/** Gives a file's text, and those of all that it names, as in a require. */
export async function withRequired(main: string, textOf: (name: string) => Promise<string | undefined>) {
  const texts = new Map<string, string>();
  const names = new Set([main]);
  for (const name of names) {
    const text = await textOf(name);
    if (text === undefined) continue;
    texts.set(name, text);
    for (const [, path = ""] of text.matchAll(/"([^"\n]{1,200}\.(?:rkt|rktl|scm|ss|sld))"/g))
      names.add(beside(name, path));
  }
  return texts;
}
