// A page that closes cannot wait for IndexedDB, so it leaves what is unsaved for the next to store.

import { unlessRefused } from "../engine/failures.js";
import { withId } from "../model/game.js";
import { note, recall } from "./webstorage.js";
import { fromStored, putEntry, toStored } from "./database.js";
import { listUnsaved, storeForClosedTab, thisTab } from "./sync.js";
import { key } from "./preferences.js";

/** @import {Unsaved} from "./sync.js" */

const unsavedKey = `${key}.parting`;

/** @returns {Unsaved[]} */
const whatWasLeft = () =>
  [recall("localStorage", unsavedKey)]
    .flat()
    .filter((left) => left?.entry?.record?.id)
    .map(({ entry, base, ...rest }) => ({
      ...rest,
      entry: { ...entry, record: fromStored(entry.record) },
      base: base && fromStored(base),
    }));

/** @param {Unsaved[]} all */
function leave(all) {
  const stored = all.map(({ entry, base, ...rest }) => ({
    ...rest,
    entry: { ...entry, record: toStored(entry.record) },
    base: base && { line: base.line, score: base.scoresheet, tags: base.tags },
  }));
  note("localStorage", unsavedKey, all.length > 0 ? stored : undefined);
}

export function leaveUnsaved() {
  const own = listUnsaved();
  if (own.length > 0) leave([...whatWasLeft(), ...own]);
}

/** A page that comes back stores its own. */
export const withdrawUnsaved = () => leave(whatWasLeft().filter(({ writer }) => writer !== thisTab));

/** @type {(left: Unsaved) => ReturnType<typeof storeForClosedTab>} what cannot be merged becomes a game of its own */
async function storeApart({ entry, writer }) {
  const { isRefused } = await putEntry(withId(entry, `${entry.record.id}-${writer}`), writer);
  return { isStored: !isRefused, displaced: false };
}

/** @returns {Promise<boolean>} whether some steps became a variation. Each game stays where it was left until it is stored. */
export async function storeWhatWasLeft() {
  let anyDisplaced = false;
  for (const left of whatWasLeft()) {
    const { isStored, displaced } = (await unlessRefused(storeForClosedTab(left))) ?? (await storeApart(left));
    if (isStored)
      leave(
        whatWasLeft().filter(({ entry, writer }) => writer !== left.writer || entry.record.id !== left.entry.record.id),
      );
    anyDisplaced ||= displaced;
  }
  return anyDisplaced;
}
