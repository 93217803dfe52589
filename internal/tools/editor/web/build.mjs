// Builds the page and the wasm into ../assets/dist/page. go generate runs it.
import { execFileSync, execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, constants } from "node:zlib";

process.chdir(path.dirname(fileURLToPath(import.meta.url)));
const out = "../assets/dist/page";
const wasm = `${out}/shido-wasm.bin`;
const go = (args, env) => execFileSync("go", args, { env: { ...process.env, ...env }, encoding: "utf8" }).trim();
const read = (file) => fs.readFileSync(file, "utf8").replaceAll("\r\n", "\n");
const goRoot = go(["env", "GOROOT"]);

function install() {
  const installed = fs.statSync("node_modules/.package-lock.json", { throwIfNoEntry: false });
  if (installed?.mtimeMs >= fs.statSync("package-lock.json").mtimeMs) return;
  execSync("npm ci --ignore-scripts --no-audit --no-fund", { stdio: "inherit" });
}

async function bundle() {
  const { build } = await import("esbuild");
  await build({
    entryPoints: { page: "src/main.ts", worker: "src/machine/worker.ts", offline: "src/offline.ts" },
    alias: { "go-runtime": path.join(goRoot, "lib/wasm/wasm_exec.js") },
    loader: { ".rkt": "text" },
    outdir: out,
    bundle: true,
    minify: true,
    target: "es2022",
    logOverride: { "empty-import-meta": "silent" },
  });
}

function compile() {
  go(["run", "../../../dev/wasmbuild", wasm, "../wasm"]);
  // The worker unpacks it: few hosts compress wasm, and gzip would leave it a quarter larger.
  const params = { [constants.BROTLI_PARAM_QUALITY]: 8, [constants.BROTLI_PARAM_LGWIN]: 24 };
  fs.writeFileSync(wasm, brotliCompressSync(fs.readFileSync(wasm), { params }));
  fs.chmodSync(wasm, 0o644);
}

function examples() {
  const folder = "../../../../examples";
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => /\.(rkt|scm)$/.test(name));
  const guide = read(`${folder}/README.md`);
  const all = names.map((native) => {
    const name = native.replaceAll(path.sep, "/");
    const at = guide.indexOf(`](${name})`);
    // Its row in the guide says what it shows: after a colon, or else in the next cell.
    const shows = at < 0 ? "" : /^\S*?(?:: | \| )([^|\n]*) \|/.exec(guide.slice(at))?.[1];
    return { name, shows: shows?.replaceAll("`", "") ?? "", at: at < 0 ? guide.length : at };
  });
  all.sort((a, b) => a.at - b.at || a.name.localeCompare(b.name));
  return all.map(({ name, shows }) => ({ name: `examples/${name}`, shows, text: read(`${folder}/${name}`) }));
}

// A site hands on other people's code, so it carries their notices.
function licences() {
  const packages = Object.entries(JSON.parse(read("package-lock.json")).packages);
  const folders = packages.filter(([folder, about]) => folder && !about.dev).map(([folder]) => folder);
  const modules = go(["list", "-deps", "-f", "{{with .Module}}{{.Dir}}{{end}}", "../wasm"], {
    GOOS: "js",
    GOARCH: "wasm",
  });
  const notices = [...new Set([goRoot, ...modules.split("\n").filter(Boolean), ...folders])].flatMap((folder) =>
    fs
      .readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => read(path.join(folder, name))),
  );
  return [...new Set(notices)].join("\n--------\n\n");
}

install();
// While working on the page, --page saves the wait for the wasm.
if (!process.argv.includes("--page")) {
  fs.rmSync(out, { recursive: true, force: true });
  fs.mkdirSync(out);
  compile();
  fs.writeFileSync(`${out}/licences.txt`, licences());
}
await bundle();
fs.copyFileSync("node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm", `${out}/brotli.wasm`);
fs.writeFileSync(`${out}/examples.json`, JSON.stringify(examples()));
fs.cpSync("static", out, { recursive: true });
