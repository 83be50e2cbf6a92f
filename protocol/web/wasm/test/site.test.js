// The static site, from a path on a plain file server.

import assert from "node:assert/strict";
import {
  appendFileSync,
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { parse } from "yaml";

import { inBrowser } from "../../test/browser.js";
import { stamp } from "../stamp.js";
import { built, FileServer } from "./files.js";

/** @import {Tab} from "../../test/tab.js" */

const site = join(built, "site");
const newServer = () => new FileServer(site, "/club/games/alea/");

/** @type {(tab: Tab) => FileServer} */
const serverOf = (tab) => /** @type {FileServer} */ (tab.site);

/** @type {(tab: Tab) => string[]} */
const networksSent = (tab) => serverOf(tab).sent.flatMap(({ path }) => path.match(/([\w-]+)\.network/)?.[1] ?? []);

/** @type {(tab: Tab) => Promise<unknown>} */
const keptOffline = (tab) =>
  tab.expect(
    () => tab.page.evaluate(() => navigator.serviceWorker.controller?.state),
    "activated",
    "the service worker",
  );

inBrowser("a first visit fetches one network and under 3 MB; then all works offline", { newServer }, async (tab) => {
  const server = serverOf(tab);
  await keptOffline(tab);
  assert.deepEqual(networksSent(tab), []);
  let release = () => {};
  server.delay = () => new Promise((resolve) => (release = () => resolve(undefined)));
  await tab.start("classic", { dice: "typed" });
  await tab.says("#download", "this game's network");
  await tab.expect(
    () => tab.page.$eval("#download progress", ({ position }) => position),
    (share) => share > 0.4 && share < 0.6,
    "the progress",
  );
  await tab.shoot("site-download");
  release();
  await tab.has("#download[hidden]");
  await tab.enter("12", "e4", "22");
  await tab.moves(/^12 e4 22 \S+$/);
  assert.deepEqual(networksSent(tab), ["classic"]);
  const networks = readdirSync(join(site, "host"))
    .filter((name) => name.includes(".network"))
    .map((name) => statSync(join(site, "host", name)).size);
  const bytes = server.sent.reduce(
    (sum, file) => sum + (file.path.includes(".network") ? Math.max(...networks) : file.bytes),
    0,
  );
  console.log(`${bytes} bytes before the first move, with the largest network`);
  assert.ok(bytes < 3e6, `${bytes} bytes`);
  const { installabilityErrors } = await (await tab.page.createCDPSession()).send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );

  await server.stop();
  await tab.reload();
  await tab.enter("12", "d4", "11");
  await tab.moves(/12 d4 11 \S+$/);
  const [moves, pgn] = [await tab.moveList(), await tab.download("#save")];
  await tab.paste(pgn);
  await tab.moves(moves);
  await tab.click("#show-review");
  await tab.has(".chart");
  await tab.follow('kitchen = { base = "classic", name = "Kitchen rules", free_doubles = false }', "", "roll:22");
  await tab.says("#game-name", "Kitchen rules");
  await tab.click("#show-engine");
  await tab.has("button.choice", 4);
  assert.equal(await tab.text("#notices"), "");

  await tab.follow("dice", "", "roll:2");
  await tab.says("#notices", "weaker classical evaluation");
  await tab.has("button.choice", 4);
  await tab.click("#tab-library");
  await tab.says("#library-list", "Classic");
});

inBrowser("a review made without the network says so, and is renewed with it", { newServer }, async (tab) => {
  await keptOffline(tab);
  await tab.dismiss();
  await tab.site.stop();
  await tab.paste("1. e4 e5", "dice");
  await tab.click("#show-review");
  await tab.says("#reviewer", "classical evaluation");
  await tab.site.start();
  await tab.reload();
  await tab.click("#show-review");
  await tab.says("#reviewer", /the network \w{8}/);
});

/** @typedef {typeof import("../site/engine/transport.js")} Transport */

inBrowser(
  "every call of the HTTP API is answered; long ones let others through, and stop when asked",
  { newServer },
  async (tab) => {
    const transport = `${tab.site.url}engine/transport.js`;
    const { paths, components } = parse(
      readFileSync(new URL("../../../../docs/openapi.yaml", import.meta.url), "utf8"),
    );
    const calls = Object.entries(paths)
      .filter(([, { post }]) => post)
      .map(
        ([
          path,
          {
            post: { requestBody },
          },
        ]) => {
          const { example, examples } = (requestBody.content ??
            components.requestBodies[requestBody.$ref.split("/").at(-1)].content)["application/json"];
          return { route: path.replace("/api/", ""), request: example ?? Object.values(examples)[0].value };
        },
      );
    assert.ok(calls.some(({ route }) => route === "import"));
    for (const { route, request } of calls) {
      const messages = await tab.page.evaluate(
        async (url, route, request) => {
          let count = 0;
          await /** @type {Transport} */ (await import(url)).send(
            route,
            request,
            undefined,
            (message) => (count += message ? 1 : 0),
          );
          return count;
        },
        transport,
        route,
        request,
      );
      assert.ok(messages > 0, route);
    }

    const middle = "r2q1rk1/pp2bppp/2n1pn2/3p4/3P1B2/2NB1N2/PP3PPP/R2Q1RK1 b - - 3 11";
    const games = [
      ...["dice", "bad3", "bad2-retract", "paranormal", "superperm"].map((variant) => ({ variant, fen: middle })),
      { variant: "triple", fen: "krr5/rrr5/rrr5/ppp5/8/3Q1Q2/4Q1Q1/3Q3K w - - 0 1", steps: ["roll:556"] }, // a wide choice
      { variant: "dice", fen: "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1" },
    ];
    const longCalls = [
      ...games.map((game) => ({ route: "analyse", request: { game, movetime: 60_000 } })),
      {
        route: "choose",
        request: { game: { variant: "bad2", fen: middle, steps: ["roll:12"] }, movetime: 60_000, level: 20 },
      },
      { route: "cube", request: { game: { variant: "triple", fen: middle }, owner: "centre", movetime: 60_000 } },
      { route: "study", request: { variants: ["bad3"], time: 60_000 } },
    ];
    const delays = [];
    for (const { route, request } of longCalls) {
      delays.push(
        await tab.page.evaluate(
          async (url, route, request) => {
            const { engine, prepare } = /** @type {Transport} */ (await import(url));
            await prepare(Reflect.get(request, "game")?.variant ?? "bad3");
            const ending = engine.call(route, request).catch(() => {});
            await new Promise((resolve) => setTimeout(resolve, 500));
            if (!(await Promise.race([ending.then(() => false), engine.call("about", {})])))
              throw new Error(`${route} let no other call through`);
            const asked = performance.now();
            engine.stopAll();
            await ending;
            return Math.round(performance.now() - asked);
          },
          transport,
          route,
          request,
        ),
      );
    }
    console.log(`stopped after ${delays.join(", ")} ms`);
    assert.ok(Math.max(...delays) < 20_000, "a call ran on after it was stopped");
  },
);

inBrowser(
  "a new version waits until it is whole and wanted, keeps the game, and leaves nothing behind",
  { newServer },
  async (tab) => {
    const server = serverOf(tab);
    await tab.start("dice", { dice: "typed" });
    await tab.enter("1", "e4", "2");
    await tab.moves(/^1 e4 2 N\w+$/);
    await keptOffline(tab);

    const folder = mkdtempSync(join(tmpdir(), "alea-test-"));
    after(() => rmSync(folder, { recursive: true }));
    cpSync(site, folder, { recursive: true });
    const list = readFileSync(join(folder, "host/files.js"), "utf8");
    const [oldNetwork, newNetwork] = [list.match(/dice\.network-\w+\.xz/)?.[0] ?? "", "dice.network-0.xz"];
    renameSync(join(folder, "host", oldNetwork), join(folder, "host", newNetwork));
    writeFileSync(join(folder, "host/files.js"), list.replace(oldNetwork, newNetwork));
    const publish = (/** @type {string} */ version) => {
      appendFileSync(join(folder, "site.js"), `document.body.dataset.version = "${version}";\n`);
      stamp(folder);
    };
    /** @returns {Promise<string>} what becomes of the version on the server */
    const lookForUpdate = () =>
      tab.page.evaluate(async () => {
        const registration = await navigator.serviceWorker.ready;
        const found = new Promise((resolve) =>
          registration.addEventListener("updatefound", () => {
            const { installing } = registration;
            installing?.addEventListener("statechange", () => resolve(installing.state));
          }),
        );
        await registration.update();
        return found;
      });
    publish("2");
    server.folder = folder;
    const [script, uploaded] = [join(folder, "site.js"), readFileSync(join(folder, "site.js"))];
    cpSync(join(site, "site.js"), script);
    assert.equal(await lookForUpdate(), "redundant");
    writeFileSync(script, uploaded);
    assert.equal(await lookForUpdate(), "installed");
    await tab.says("#notices", "A new version");
    await tab.has("body[data-version]", 0);
    assert.equal(server.sent.filter(({ path }) => path.includes("engine.wasm")).length, 1);

    await server.stop();
    await Promise.all([tab.page.waitForNavigation(), tab.click("#notices .act")]);
    await tab.has('body[data-version="2"][data-mode]');
    await tab.enter("1", "d4", "2");
    await tab.moves(/^1 e4 2 N\w+ 1 d4 2 N\w+$/);
    assert.equal(await tab.text("#notices"), "");
    const kept = await tab.page.evaluate(async () =>
      Promise.all(
        (await caches.keys()).map(async (name) => (await (await caches.open(name)).keys()).map(({ url }) => url)),
      ),
    );
    assert.equal(kept.length, 2);
    assert.deepEqual(
      kept.flat().filter((url) => url.includes(".network")),
      [`${server.url}host/${newNetwork}`],
    );

    // A reload will do in place of the button.
    publish("3");
    await server.start();
    assert.equal(await lookForUpdate(), "installed");
    await tab.page.reload();
    await tab.page.waitForSelector('body[data-version="3"][data-mode]', { timeout: 60_000 });
  },
);

inBrowser("Firefox plays, also offline", { newServer, brand: "firefox" }, async (tab) => {
  await tab.start("bad2", { dice: "typed" });
  await tab.enter("12", "e4", "Nf3", "11");
  await tab.moves(/^12 e4 Nf3 11 \S+ \S+$/);
  await keptOffline(tab);
  await tab.site.stop();
  await tab.reload();
  await tab.enter("22", "Nc3", "Ng1", "22");
  await tab.moves(/Ng1 22 N\S+ N\S+$/);
});
