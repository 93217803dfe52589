// The worker in which shido runs as wasm. Its other half is ../../../wasm/main.go.
import "go-runtime";
import { decompress, initSync } from "brotli-dec-wasm/web";
import { messageOf } from "../emitter";

declare class Go {
  argv: string[];
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
declare const shidoHandle: (message: string) => void;

const lose = (reason: string) => postMessage(JSON.stringify({ type: "lost", body: { reason } }));

async function fetchBytes(name: string) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function compile() {
  const [module, packed] = await Promise.all([fetchBytes("brotli.wasm"), fetchBytes("shido-wasm.bin")]);
  initSync({ module });
  const compiled = await WebAssembly.compile(decompress(packed) as Uint8Array<ArrayBuffer>);
  postMessage(compiled);
  return compiled;
}

/** The page's first message has the rules, and the module that an earlier worker compiled, if there was one. */
async function start({ rules, compiled }: { rules: object; compiled?: WebAssembly.Module }) {
  const early: string[] = [];
  self.onmessage = ({ data }) => early.push(data);
  Object.assign(globalThis, { shidoSend: (message: string) => postMessage(message) });
  const go = new Go();
  go.argv = ["shido", JSON.stringify(rules)];
  const instance = await WebAssembly.instantiate(compiled ?? (await compile()), go.importObject);
  go.run(instance).finally(() => lose("shido ran out of memory in this browser"));
  postMessage(JSON.stringify({ type: "ready" }));
  self.onmessage = ({ data }) => shidoHandle(data);
  for (const message of early) shidoHandle(message);
}

self.onmessage = ({ data }) => start(data).catch((error) => lose(`shido could not be loaded: ${messageOf(error)}`));
