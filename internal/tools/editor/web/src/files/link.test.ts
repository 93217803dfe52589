// Seeded properties of links. npm test runs them.
import { encode, toBase64 } from "./bytes";
import { fromLink, toFragment } from "./link";

let seed = 1;
function below(limit: number) {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
}
const oneOf = <T>(choices: T[]) => choices[below(choices.length)] as T;
const some = <T>(most: number, make: () => T) => Array.from({ length: below(most + 1) }, make);

const anyText = () => some(60, () => oneOf([...'(a 1)"\\#%\n\t\0λ😀\u2028\uFEFF'])).join("");
const anyName = () => some(5, () => oneOf(["a", "é", " ", "/", "..", ".", "\\", ":", "\n", ".rkt"])).join("");
const anyJSON = (): unknown => oneOf([anyName, anyText, () => null, () => 7, () => some(2, anyJSON), anyFile])();
const anyFile = () => ({ name: oneOf([anyName, anyName, anyJSON])(), text: oneOf([anyText, anyText, anyJSON])() });

/** Packs what no page would. */
async function linkTo(json: string) {
  const packed = new Response(new Blob([encode(json)]).stream().pipeThrough(new CompressionStream("deflate")));
  const base64 = toBase64(new Uint8Array(await packed.arrayBuffer()));
  return `#v1=${base64.replaceAll("+", "-").replaceAll("/", "_")}`;
}

const open = (link: string) => fromLink(link).catch((error: Error) => error.message);
const isRefusal = (opened: unknown) => typeof opened === "string" && /^(This|A) link /.test(opened);
const areSame = (opened: Iterable<unknown>, texts: Map<string, string>) =>
  JSON.stringify([...opened]) === JSON.stringify([...texts]);
const staysInside = (name: string) => name.split(/[/\\]/).every((part) => /^[^.:][^:]*$/.test(part));

function expect(holds: boolean, property: string, link: string) {
  if (!holds) throw new Error(`${property}, but not ${link.slice(0, 500)}`);
}

for (let round = 0; round < 500; round++) {
  const texts = new Map([["main.rkt", anyText()], ...some(1, (): [string, string] => [anyName(), anyText()])]);
  const link = await toFragment(texts).catch(() => undefined);
  expect(link !== undefined || texts.size > 1, "A file with a plain name can be shared", JSON.stringify([...texts]));
  if (link) {
    expect(areSame(await open(link), texts), "A link that was made gives its files back", link);
    const at = below(link.length);
    const damaged = link.slice(0, at) + oneOf(["", "A", "_", " ", "%"]) + oneOf(["", link.slice(at + below(3))]);
    const opened = await open(damaged);
    expect(isRefusal(opened) || areSame(opened, texts), "A damaged link gives no other program", damaged);
  }

  const foreign = await linkTo(JSON.stringify(oneOf([anyJSON(), { files: anyJSON() }, { files: some(2, anyFile) }])));
  const opened = await open(foreign);
  const isSound =
    typeof opened === "string"
      ? isRefusal(opened)
      : opened.size > 0 && [...opened].every(([name, text]) => staysInside(name) && typeof text === "string");
  expect(isSound, "Any link is refused, or gives texts inside its folder", foreign);
}

const huge = await linkTo(JSON.stringify({ files: [{ name: "a.rkt", text: " ".repeat(20 << 20) }] }));
expect((await open(huge)) === "A link holds at most 2 MB of text.", "A link that unpacks to too much is refused", huge);
