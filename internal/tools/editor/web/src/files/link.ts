// A link holds programs after its #, as "v1=" and then JSON that is deflated and in base64url.
// Every later release must open each version that was ever written.
import { type Bytes, encode, fromBase64, toBase64 } from "./bytes";
import { checkName } from "./names";

const largest = 2 << 20;
const mostFiles = 100;

async function through(bytes: Bytes, transform: CompressionStream | DecompressionStream) {
  const reader = new Blob([bytes]).stream().pipeThrough(transform).getReader();
  const chunks: Bytes[] = [];
  for (let size = 0; size <= largest; ) {
    const { value } = await reader.read();
    if (!value) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw new RangeError("A link holds at most 2 MB of text.");
}

/** The first of the texts is the one to show. */
export async function toFragment(texts: Map<string, string>) {
  for (const name of texts.keys()) checkName(name); // or the link would not open
  const json = encode(JSON.stringify({ files: [...texts].map(([name, text]) => ({ name, text })) }));
  if (json.length > largest || texts.size > mostFiles)
    throw new Error("This program is too large for a link. Download it.");
  const packed = toBase64(await through(json, new CompressionStream("deflate")));
  return `#v1=${packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export const holdsProgram = (link: string) => /#v\d+=/.test(link);

export async function fromLink(link: string) {
  const [, version, packed = ""] = /#v(\d+)=([\w-]*)/.exec(link) ?? [];
  if (version !== "1")
    throw new Error(version ? "This link needs a later release of shido." : "This link holds no program.");
  try {
    const json = await through(
      fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/")),
      new DecompressionStream("deflate"),
    );
    const files: { name: string; text: string }[] = JSON.parse(new TextDecoder().decode(json)).files;
    if (files.length === 0 || files.length > mostFiles) throw new Error();
    for (const { name } of files) checkName(name);
    return new Map(files.map(({ name, text }) => [name, text.replace(/\r\n?/g, "\n")]));
  } catch (error) {
    throw error instanceof RangeError
      ? error
      : new Error("This link is damaged. It may have been cut short on its way.");
  }
}
