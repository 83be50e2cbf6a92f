// Builds the static site and the npm package: node build.js FOLDER. Each is some folders laid over one another, and the engine's files.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, extname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";

import { filter, unfilter } from "./site/filter/filter.js";
import { shortHash, stamp } from "./stamp.js";
import { strip } from "./strip.js";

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

/** A search spends next to no time in these packages, so they are compiled without inlining, which makes them smaller. */
const coldPackages = `
  bufio bytes compress/... context crypto/... encoding/base64 encoding/hex encoding/json errors fmt html io/... iter
  maps math os path/... reflect regexp/... runtime sort strconv strings sync syscall/... time unicode/... weak
  internal/abi internal/bisect internal/filepathlite internal/fmtsort internal/godebug internal/oserror internal/poll
  internal/reflectlite internal/strconv internal/stringslite internal/sync
  github.com/BurntSushi/... golang.org/x/... gonum.org/...
  ./movegen/diagram ./movegen/files ./movegen/pgn ./protocol/... ./search/analysis/... ./search/book ./search/cube/...
  ./search/playout ./search/stats ./search/study`
  .trim()
  .split(/\s+/);

/** @param {string} name of a program in cmd */
function compile(name) {
  const flags = `-s -w -X main.version=${version}`;
  go(
    [
      "build",
      "-tags=hosted",
      "-trimpath",
      "-buildvcs=false",
      ...coldPackages.map((pattern) => `-gcflags=${pattern}=-l`),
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

/** @type {(input: Uint8Array, tuning: string) => Buffer} The small dictionary spares the decoder's memory. */
const runXz = (input, tuning) =>
  execFileSync("xz", ["--check=crc32", "--threads=1", `--lzma2=dict=4MiB,${tuning}`], { input, maxBuffer: Infinity });

/** @param {Buffer} program */
function stripAndFilter(program) {
  const stripped = strip(program);
  const filtered = filter(stripped);
  if (Buffer.compare(unfilter(filtered), stripped) !== 0) throw new Error("the filter does not restore the engine");
  return filtered;
}

/** @type {Packing} which halves a first visit. site/engine/worker.js undoes it. */
const xz = {
  extension: "xz",
  compress(content, name) {
    if (name === "engine.wasm") return runXz(stripAndFilter(content), "pb=2,lc=4,nice=273,depth=1000");
    // A network has few repeats, and comes out smallest after the quickest search for those.
    if (name.endsWith(".network")) return runXz(content, "pb=1,lp=1,lc=1,mf=hc4,depth=1,nice=273");
    // The engine expects gzip, which at level 0 leaves the work to xz.
    if (name.endsWith(".endgames")) return runXz(gzipSync(gunzipSync(content), { level: 0 }), "pb=0,lc=4");
    return runXz(content, "pb=0");
  },
};

/** @type {(folder: string, pattern: RegExp) => Record<string, Buffer>} */
const filesIn = (folder, pattern) =>
  Object.fromEntries(
    readdirSync(join(root, folder))
      .filter((name) => pattern.test(name))
      .map((name) => [name, readFileSync(join(root, folder, name))]),
  );

const commonFiles = {
  "engine.wasm": compile("service"),
  "simd.wasm": go(["run", "./eval/internal/layer/simd"]),
  ...filesIn("eval/weights", /\.(network|endgames)$/),
  ...filesIn("search/book/books", /\.book$/),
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

const styleLink = /<link rel="stylesheet" href="(.+)">\n/g;

/** @type {(html: string, edits: Record<string, string>) => string} */
function edited(html, edits) {
  for (const [old, replacement] of Object.entries(edits)) {
    if (!html.includes(old)) throw new Error(`index.html has no ${old}`);
    html = html.replace(old, () => replacement);
  }
  return html.replaceAll(/^ +/gm, "");
}

/** @type {(body: string, style: Buffer) => string} a module that puts both into the document, so that they are packed with the script */
function markupModule(body, style) {
  const markup = edited(body, { "<!--pieces-->": text(root, "movegen/diagram/pieces.svg") });
  const download = '<label id="download" role="status" hidden><span></span><progress></progress></label>';
  return `document.head.append(Object.assign(document.createElement("style"), { textContent: ${JSON.stringify(style.toString())} }));
    document.body.innerHTML = ${JSON.stringify(markup + download)};`;
}

/** @type {(shell: string, script: Buffer, style: Buffer) => string} */
function siteIndex(shell, script, style) {
  /** @param {Buffer} content */
  const allow = (content) => `'self' 'sha256-${createHash("sha256").update(content).digest("base64")}'`;
  const policy = `default-src 'self'; script-src ${allow(script)} 'wasm-unsafe-eval'; style-src ${allow(style)}; base-uri 'none'; form-action 'none'`;
  return edited(shell.replaceAll(styleLink, ""), {
    "<title>": `<meta http-equiv="Content-Security-Policy" content="${policy}">\n<title>`,
    '<script type="module" src="main.js"></script>': [
      '<link rel="manifest" href="manifest.json">',
      '<link rel="apple-touch-icon" href="icon-192.png">',
      '<script type="module" src="start.js"></script>',
    ].join("\n"),
  });
}

/** Installs what the build needs, in the versions that package-lock.json names. */
function installDependencies() {
  for (const file of ["package.json", "package-lock.json"]) cpSync(join(here, "..", file), join(work, file));
  execFileSync("npm", ["ci", "--omit=dev", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"], {
    cwd: work,
  });
}

/** The site's scripts, apart from the page's own. Whatever else they import becomes a part of them. */
const siteScripts = [
  "start.js",
  "later/openings.js",
  "engine/failures.js",
  "engine/transport.js",
  "engine/worker.js",
  "host/files.js",
];

/** @type {(sources: string, path: string) => Buffer} a script or a style with what it imports, minified */
function bundle(sources, path) {
  /** @type {typeof import("esbuild")} */
  const esbuild = createRequire(join(work, "package.json"))("esbuild");
  const { outputFiles } = esbuild.buildSync({
    absWorkingDir: sources,
    entryPoints: [path],
    outfile: path, // which the paths of the other scripts start from
    allowOverwrite: true,
    write: false,
    bundle: true,
    external: siteScripts.filter((other) => other !== path).map((other) => `./${other}`),
    format: "esm",
    minify: true,
    charset: "utf8",
  });
  return Buffer.from(outputFiles[0].contents);
}

function buildSite() {
  const [sources, site] = [assemble("sources", ["../page", "shared", "site"], xz), join(work, "site")];
  /** @type {(path: string, content: string | Buffer) => void} */
  function publish(path, content) {
    mkdirSync(dirname(join(site, path)), { recursive: true });
    writeFileSync(join(site, path), content);
  }
  for (const path of readdirSync(sources, { recursive: true, encoding: "utf8" }))
    if (![".js", ".css", ""].includes(extname(path))) publish(path, readFileSync(join(sources, path)));

  installDependencies();
  const page = text(sources, "index.html");
  const styles = [...page.matchAll(styleLink)].map(([, path]) => path).concat("site.css");
  writeFileSync(join(sources, "page.css"), styles.map((path) => `@import "${path}";`).join(""));
  const style = bundle(sources, "page.css");
  const [head, body, foot] = page.split(/(?<=<body>)|(?=<\/body>)/);
  writeFileSync(join(sources, "markup.js"), markupModule(body, style));
  writeFileSync(join(sources, "page.js"), 'import "./markup.js"; import "./site.js"; import "./main.js";');
  for (const path of ["later/openings.css", ...siteScripts]) publish(path, bundle(sources, path));
  const script = bundle(sources, "page.js");
  publish("page.js.gzip", gzipSync(script, { level: 9 }));
  publish("index.html", siteIndex(head + body.match(/<noscript>.*<\/noscript>/)?.[0] + foot, script, style));
  stamp(site);
  return site;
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
