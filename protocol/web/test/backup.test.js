// Export as the backup: what comes back, and what an import adds to a library.

import assert from "node:assert/strict";
import { test } from "node:test";

import { backupOf, planImport, restore, withSessionFromTags } from "../page/model/backup.js";
import { newRecord, summarise } from "../page/model/game.js";
import { inBrowser } from "./browser.js";
import { importText, sample, store } from "./storage.js";

/** @import {Entry} from "../page/model/game.js" */
/** @import {Scoresheet} from "../page/types.js" */

/** @type {(id: string, steps: string, more?: Partial<Scoresheet>) => Entry} each letter is a step */
function entry(id, steps, more = {}) {
  const record = { ...newRecord({ variant: "dice", fen: "start", steps: [...steps], ...more }, "game"), id };
  return { record, summary: summarise(record, { name: "", result: more.result ?? "", turns: 0 }) };
}

/** @type {(entries: Entry[]) => string} */
const listed = (entries) => entries.map(({ record }) => `${record.id}:${record.scoresheet.steps.join("")}`).join(" ");

test("an import adds what the library lacks, and the same import again adds nothing", () => {
  for (const [
    what,
    own,
    file,
    formerId,
    want,
  ] of /** @type {[string, Entry[], Entry[], string | undefined, string][]} */ ([
    ["new", [], [entry("", "ab")], "x", "+x:ab ~"],
    ["the same", [entry("x", "ab")], [entry("", "ab")], "x", "+ ~"],
    ["played on here", [entry("x", "abc", { result: "1-0" })], [entry("", "ab")], "x", "+ ~"],
    ["renamed here", [entry("x", "ab", { tags: [["White", "Ann"]] })], [entry("", "ab")], "x", "+ ~"],
    ["played on there", [entry("x", "ab")], [entry("", "abc")], "x", "+ ~x:abc"],
    ["resigned there", [entry("x", "ab")], [entry("", "ab", { result: "0-1" })], "x", "+ ~x:ab"],
    ["annotated there", [entry("x", "ab")], [entry("", "ab", { comments: { 1: "good" } })], "x", "+ ~x:ab"],
    ["played on in both", [entry("x", "abc")], [entry("", "abd")], "x", "+text0:abd ~"],
    [
      "annotated in both",
      [entry("x", "a", { comments: { 1: "good" } })],
      [entry("", "a", { comments: { 1: "bad" } })],
      "x",
      "+text0:a ~",
    ],
    [
      "rewritten by PGN",
      [entry("x", "a", { comments: { 1: "{a}\nb" } })],
      [entry("", "a", { comments: { 1: "[%clk 0:01:00.0] (a) b" } })],
      "x",
      "+ ~",
    ],
    ["two backups in a file", [], [entry("", "a"), entry("", "ab")], "x", "+x:ab ~"],
    [
      "no id, and the same",
      [entry("x", "ab", { fen: "" })],
      [entry("", "ab", { tags: [["Site", "?"]] })],
      undefined,
      "+ ~",
    ],
    [
      "no id, and other players",
      [entry("x", "ab")],
      [entry("", "ab", { tags: [["White", "Ann"]] })],
      undefined,
      "+text0:ab ~",
    ],
    ["no id, and twice", [entry("x", "ab")], [entry("", "ab"), entry("", "ab")], undefined, "+text1:ab ~"],
    ["no id, and changed since it was imported", [entry("text0", "ac")], [entry("", "ab")], undefined, "+ ~"],
  ])) {
    const [imported, starts] = [
      file.map((each, i) => ({ entry: each, formerId, textId: `text${i}` })),
      new Map([["dice", "start"]]),
    ];
    const { added, renewed } = planImport(imported, own, starts);
    assert.equal(`+${listed(added)} ~${listed(renewed)}`, want, what);
    assert.deepEqual(
      planImport(imported, [...own, ...added, ...renewed], starts),
      { added: [], renewed: [] },
      `${what}, again`,
    );
  }
});

test("a record comes back from its backup, and a damaged tag costs only what it held", () => {
  const session = {
    people: [],
    level: 0,
    seed: 7,
    dice: "click",
    clock: { white: 5, black: 6, increment: 0 },
    paused: true,
    driver: "",
  };
  const original = { ...newRecord({ variant: "dice", fen: "", steps: [] }, "game", session), created: 12 };
  const { record, formerId } = restore(backupOf(original), "");
  assert.deepEqual([formerId, record.created, record.session, record.scoresheet.tags], [original.id, 12, session, []]);
  assert.equal(
    restore(backupOf(newRecord({ ...original.scoresheet, tags: [["White", "Ann"]] }, "analysis")), "").record.kind,
    "analysis",
  );
  const damaged = restore(
    { ...original.scoresheet, tags: [["AleaRecord", "id=<b>&kind=game&people=red+white&level=99&seed=-1&white=x&%"]] },
    "",
  );
  assert.deepEqual(
    [damaged.formerId, damaged.record.session],
    [undefined, { people: ["white"], level: 8, seed: 0, dice: "auto", clock: undefined, paused: false, driver: "" }],
  );
});

test("without that tag, the others tell who plays and with what time", () => {
  const { record } = entry("x", "ab", {
    tags: [
      ["White", "Alea 0.1.0, level 3"],
      ["Black", "You"],
      ["TimeControl", "60+1"],
    ],
    notes: { 2: { clock: [5000, -1] } },
  });
  const { session, scoresheet } = withSessionFromTags(record, "Alea", "auto");
  assert.deepEqual(
    [session?.people, session?.level, session?.clock],
    [["black"], 3, { white: 5000, black: 60_000, increment: 1000 }],
  );
  assert.deepEqual(scoresheet.notes?.[0].clock, [60_000, 60_000]);
  assert.deepEqual(withSessionFromTags(entry("x", "ab").record, "Alea", "auto").session?.people, ["white", "black"]);
});

inBrowser("a game in progress goes on from its backup, with its engine, dice and clocks", {}, async (tab) => {
  await tab.start("dice", { dice: "typed", clock: "1800+0", level: "3" });
  await tab.enter("1", "e4", "2");
  await tab.moves(/^1 e4 2 N\w+$/);
  await tab.enter("1");
  await tab.has("#time-white.running");
  await tab.skip(600);
  await tab.click("#tab-library");
  const [early, before] = [await tab.download("#export"), await tab.record()];
  await tab.click('[data-action="delete"]', ".dismiss");
  await importText(tab, early, /^Imported 1 game\.\s/);
  await tab.click(".dismiss", '[data-action="resume"]');
  await tab.says("#time-white", /^(19|20):/);
  await tab.enter("d4", "2");
  await tab.moves(/^1 e4 2 N\w+ 1 d4 2 N\w+$/);
  const { id, sitting } = await tab.record();
  assert.deepEqual([id, { ...sitting, clock: undefined }], [before.id, { ...before.sitting, clock: undefined }]);

  await tab.click("#tab-library");
  const [late, moves] = [await tab.download("#export"), await tab.moveList()];
  await importText(tab, early, "The library had 1 game already.");
  await tab.click(".dismiss", '[data-action="delete"]', ".dismiss");
  await importText(tab, early, "Imported 1 game.");
  await tab.click(".dismiss", ".entry");
  await tab.moves(/^1 e4 2 N\w+ 1$/);
  await importText(tab, late, "Brought 1 game up to date.");
  await tab.moves(moves);
  await tab.click(".notice .act");
  await tab.moves(/^1 e4 2 N\w+ 1$/);
  assert.equal((await tab.records()).length, 1);
});

for (const version of [2, 3]) {
  inBrowser(`a backup of records of version ${version} is imported once, and its game resumed`, {}, async (tab) => {
    const file = await sample(`library-${version}.pgn`);
    await tab.dismiss();
    await importText(tab, file, "Imported 2 games.");
    await tab.click(".dismiss", '[data-action="resume"]');
    await tab.says("#time-black", /^(29|30):/);
    await tab.enter("d4");
    await tab.moves(/^1 e4 2 N\w+ 1 d4/);
    const { sitting } = await tab.record();
    assert.deepEqual([sitting?.people, sitting?.level], [["white"], 3]);
    await importText(tab, file, "Imported 0 games. The library had 2 games already.");
  });
}

inBrowser("a file without ids adds no game that was played here, and its Load is a copy", {}, async (tab) => {
  await tab.start("bad2", { dice: "typed", players: "people", clock: "600+5" });
  await tab.enter("12", "e4 Nf3");
  await tab.moves("12 e4 Nf3");
  const file = await tab.download("#save");
  await importText(tab, file, "The library had 1 game already.");
  await tab.paste(file);
  assert.equal((await tab.records()).length, 2);
});

function watchPersistence() {
  StorageManager.prototype.persisted = async () => Boolean(sessionStorage.grant);
  StorageManager.prototype.persist = () => {
    document.body.dataset.asked = "yes";
    return navigator.storage.persisted();
  };
}

inBrowser(
  "the browser is asked to keep the library once there is one, and a refusal is told",
  { prepare: watchPersistence },
  async (tab) => {
    await tab.has("[data-asked]", 0);
    await tab.start("dice", { dice: "typed" });
    await tab.has("[data-asked]");
    await tab.click("#tab-library");
    await tab.has("#library-risk:not([hidden])");
    await tab.shoot("library-risk");
    await tab.page.evaluate(() => (sessionStorage.grant = "yes"));
    await tab.reload();
    await tab.has('[data-asked] #library[aria-busy="false"] #library-risk[hidden]');
  },
);

inBrowser("Export has the games that are not listed yet", {}, async (tab) => {
  const { records, summaries } = JSON.parse(await sample("storage-3.json"));
  await tab.start("dice", { dice: "typed" });
  await tab.records();
  await tab.click("#tab-library");
  await tab.has('#library[aria-busy="false"] li', 1);
  await store(tab, { records, summaries });
  assert.match(await tab.download("#export"), /"Ann"/);
});
