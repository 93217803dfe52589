import { h } from "../dom";
import type { Bytes } from "./bytes";
import { baseOf } from "./names";

export function download(name: string, bytes: Bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  h("a", { href, download: baseOf(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
