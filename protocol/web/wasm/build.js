// Builds the static site and the npm package: node build.js FOLDER. Each is some folders laid over one another, and the engine's files.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { shortHash, stamp } from "./stamp.js";

const here = fileURLToPath(new URL(".", import.meta.url));
const root = join(here, "../../..");
const work = mkdtempSync(join(tmpdir(), "alea-web-"));
process.on("exit", () => rmSync(work, { recursive: true }));

/** @type {(...path: string[]) => string} */
const text = (...path) => readFileSync(join(...path), "utf8");

/** @type {(args: string[], env?: Record<string, string>) => Buffer} */
const go = (args, env) =>
  execFileSync("go", args, { cwd: root, env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "inherit"] });

const wasm = { GOOS: "js", GOARCH: "wasm" };
const goRoot = go(["env", "GOROOT"]).toString().trim();
const version = text(root, "cmd/alea/version.go").match(/const version = "(.+)"/)?.[1];

/** @param {string} name of a program in cmd */
function compile(name) {
  const flags = `-s -w -X main.version=${version}`;
  go(
    [
      "build",
      "-tags=hosted",
      "-trimpath",
      "-buildvcs=false",
      `-ldflags=${flags}`,
      "-o",
      join(work, "engine.wasm"),
      join(here, "cmd", name),
    ],
    wasm,
  );
  return readFileSync(join(work, "engine.wasm"));
}

/** The licences of the programs' libraries ask to travel with them. */
function licences() {
  const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}";
  const modules = new Set(
    go(["list", "-tags=hosted", "-deps", "-f", format, join(here, "cmd/...")], wasm)
      .toString()
      .split("\n")
      .filter(Boolean),
  );
  return [`Alea ${root}`, `Go ${goRoot}`, ...modules]
    .map((line) => {
      const [, module, folder] = line.match(/(\S+) (.*)/) ?? [];
      return `== ${module}\n\n${readdirSync(folder)
        .filter((file) => /^(LICENSE|COPYING)/.test(file))
        .map((file) => text(folder, file))
        .join("\n")}`;
    })
    .join("\n");
}

/** @typedef {{extension: string, compress: (content: Buffer, name: string) => Buffer}} Packing */

/** @type {Packing} which Node and browsers unpack by themselves. A name in .gz would make some servers have it unpacked twice. */
const gzip = { extension: "gzip", compress: (content) => gzipSync(content) };

/** @type {Packing} which takes nearly a third off a first visit. The small dictionary spares the decoder's memory. */
const xz = {
  extension: "xz",
  compress(input, name) {
    // A network is 16-bit numbers with few repeats, and comes out smallest after the quickest search for those.
    const tuning = name.endsWith(".wasm") ? "pb=0,lc=4" : "pb=1,lp=1,mf=hc4,depth=1,nice=273";
    return execFileSync("xz", ["--check=crc32", "--threads=1", `--lzma2=dict=4MiB,${tuning}`], {
      input,
      maxBuffer: Infinity,
    });
  },
};

const weights = join(root, "eval/weights");
const commonFiles = {
  "engine.wasm": compile("service"),
  "simd.wasm": go(["run", "./eval/internal/layer/simd"]),
  ...Object.fromEntries(
    readdirSync(weights)
      .filter((name) => /\.(network|endgames)$/.test(name))
      .map((name) => [name, readFileSync(join(weights, name))]),
  ),
};

/** @type {(name: string, layers: string[], packing: Packing) => string} returns the folder */
function assemble(name, layers, { extension, compress }) {
  const folder = join(work, name);
  for (const layer of layers)
    cpSync(join(here, layer), folder, {
      recursive: true,
      filter: (path) => !path.endsWith(".d.ts") || path.endsWith("index.d.ts"),
    });
  writeFileSync(join(folder, "host/wasm_exec.js"), text(goRoot, "lib/wasm/wasm_exec.js"));
  writeFileSync(join(folder, "licences.txt"), licences());
  const files = Object.entries(commonFiles).map(([name, content]) => {
    const packed = compress(content, name);
    return { name, packed, file: `${name}-${shortHash(packed)}.${extension}` };
  });
  for (const { file, packed } of files) writeFileSync(join(folder, "host", file), packed);
  // Each address is spelled out, so that a bundler finds the file.
  const entries = files.map(
    ({ name, file, packed }) =>
      `  "${name}": { url: new URL("./${file}", import.meta.url), size: ${packed.length} },\n`,
  );
  writeFileSync(join(folder, "host/files.js"), `export const files = {\n${entries.join("")}};\n`);
  return folder;
}

/** @param {string} page */
function siteIndex(page) {
  const main = '<script type="module" src="main.js"></script>';
  const edits = {
    "<!--pieces-->": text(root, "movegen/diagram/pieces.svg"),
    "<title>": `<meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'">\n<title>`,
    [main]: [
      '<link rel="manifest" href="manifest.json">',
      '<link rel="apple-touch-icon" href="icon-192.png">',
      '<link rel="stylesheet" href="site.css">',
      '<script type="module" src="site.js"></script>',
      main,
    ].join("\n"),
    "</body>": '<label id="download" role="status" hidden><span></span><progress></progress></label>\n</body>',
  };
  return Object.entries(edits).reduce((html, [old, replacement]) => {
    if (!html.includes(old)) throw new Error(`index.html has no ${old}`);
    return html.replace(old, () => replacement);
  }, page);
}

/** Installs what the build needs, in the versions that package-lock.json names. */
function installDependencies() {
  for (const file of ["package.json", "package-lock.json"]) cpSync(join(here, "..", file), join(work, file));
  execFileSync("npm", ["ci", "--omit=dev", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"], {
    cwd: work,
  });
}

/** @param {string} site loses its comments and spaces, which a plain file server would send uncompressed */
function minify(site) {
  const flags = [`--outdir=${site}`, "--allow-overwrite", "--minify-whitespace", "--log-level=warning"];
  execFileSync("npx", ["--no", "--", "esbuild", `${site}/**/*.js`, `${site}/**/*.css`, ...flags], { cwd: work });
}

/** @param {string} site gets xz-decompress as a module */
function addDecoder(site) {
  const script = text(work, "node_modules/xz-decompress/dist/package/xz-decompress.js");
  const module = `const module = {}, exports = {}, require = () => {};\n${script}\nexport const { XzReadableStream } = module.exports;\n`;
  writeFileSync(join(site, "engine/xz.js"), module);
}

function buildSite() {
  const folder = assemble("site", ["../page", "shared", "site"], xz);
  installDependencies();
  minify(folder);
  addDecoder(folder);
  writeFileSync(join(folder, "index.html"), siteIndex(text(folder, "index.html")));
  stamp(folder);
  return folder;
}

function buildPackage() {
  const folder = assemble("npm", ["shared", "npm"], gzip);
  writeFileSync(join(folder, "command.wasm.gzip"), gzip.compress(compile("command"), "command.wasm"));
  cpSync(join(here, "../types/wire.d.ts"), join(folder, "wire.d.ts"));
  writeFileSync(
    join(folder, "package.json"),
    JSON.stringify({ ...JSON.parse(text(folder, "package.json")), version }, null, 2),
  );
  cpSync(join(root, "LICENSE"), join(folder, "LICENSE"));
  writeFileSync(
    join(folder, "README.md"),
    text(root, "docs/embed.md").replaceAll(/\]\((?=\w+\.md)/g, "](https://github.com/alea-chess/alea/blob/main/docs/"),
  );
  return join(folder, execFileSync("npm", ["pack", "--silent"], { cwd: folder, encoding: "utf8" }).trim());
}

const out = resolve(process.argv[2]);
const oldSite = join(out, "site");
if (existsSync(oldSite) && readdirSync(oldSite).length > 0 && !existsSync(join(oldSite, "host/files.js"))) {
  console.error(`${oldSite} holds something else than Alea's site, and would be replaced: choose another folder`);
  process.exit(1);
}
const [site, tarball] = [buildSite(), buildPackage()];
mkdirSync(out, { recursive: true });
rmSync(oldSite, { recursive: true, force: true });
cpSync(site, oldSite, { recursive: true });
cpSync(tarball, join(out, "alea.tgz"));
console.log(`${oldSite}${sep}\n${join(out, "alea.tgz")}`);
