// Bundles the extension, and gathers the licences of all that went into it.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "out/extension.js",
  external: ["vscode"],
  platform: "node",
  target: "node20",
  bundle: true,
  minify: true,
  metafile: true,
});

const packages = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
const notices = [...new Set(packages)].sort().map((folder) => {
  const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${folder}\n\n${readFileSync(`${folder}/${licence}`, "utf8")}`;
});
writeFileSync("out/licences.txt", notices.join("\n\n"));
copyFileSync("../../LICENSE", "LICENSE");
