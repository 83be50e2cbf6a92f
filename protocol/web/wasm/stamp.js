// Makes the files of a site one version, by listing them in its service worker.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";

/** @type {(content: string | Buffer) => string} enough to tell versions apart */
export const shortHash = (content) => createHash("sha256").update(content).digest("hex").slice(0, 12);

/** @param {string} site */
export function stamp(site) {
  const script = "service-worker.js";
  const hashes = readdirSync(site, { recursive: true, encoding: "utf8" })
    .sort()
    .filter((path) => statSync(join(site, path)).isFile() && path !== script && path !== "licences.txt")
    .map((path) => [
      path.replaceAll(sep, "/"),
      `sha256-${createHash("sha256")
        .update(readFileSync(join(site, path)))
        .digest("base64")}`,
    ]);
  const release = {
    version: shortHash(hashes.join()),
    // Some hosts write into every HTML page that they serve.
    page: { ...Object.fromEntries(hashes.filter(([path]) => !path.endsWith(".xz"))), "index.html": "" },
    engine: Object.fromEntries(hashes.filter(([path]) => path.endsWith(".xz"))),
  };
  const source = readFileSync(new URL(`site/${script}`, import.meta.url), "utf8");
  writeFileSync(join(site, script), `const release = ${JSON.stringify(release)};\n\n${source}`);
}
