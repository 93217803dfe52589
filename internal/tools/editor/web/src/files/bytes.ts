import type { Base64 } from "../protocol";

export type Bytes = Uint8Array<ArrayBuffer>;

export function toBase64(bytes: Bytes): Base64 {
  let binary = "";
  for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(binary);
}

export const fromBase64 = (text: Base64): Bytes => Uint8Array.from(atob(text), (char) => char.charCodeAt(0));

/** How a file was saved, and so how it will be again. */
export type Manner = { mark: boolean; crlf: boolean };
export const usualManner: Manner = { mark: false, crlf: false };

export function encode(text: string, { mark, crlf } = usualManner): Bytes {
  return new TextEncoder().encode((mark ? "\uFEFF" : "") + (crlf ? text.replaceAll("\n", "\r\n") : text));
}

/** Reads plain UTF-8. Anything else is for shido to decode. */
export function decodePlain(bytes: Bytes): { text: string; manner: Manner } | undefined {
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
  if (text.includes("\0") || /^(#reader\(lib"read.ss""wxme"\))?WXME/.test(text)) return undefined;
  const mark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return { text: text.replace(/\r\r\n|\r\n?/g, "\n"), manner: { mark, crlf: text.includes("\r\n") } };
}
