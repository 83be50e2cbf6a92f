// What the coach keeps: whose games count as one's own, and the puzzles that have been tried.

import { note, recall } from "./webstorage.js";

/** @import {Deck} from "../model/cards.js" */
/** @typedef {Deck & {player: string, ownNames: string[]}} Coaching the player is the one that Progress shows */

// The key holds the version of the format.
const [key, firstKey] = ["alea.coach.2", "alea.coach.1"];

/** In version 1 the player that Progress showed counted as the user. */
function recallFirst() {
  const first = recall("localStorage", firstKey);
  return { ...first, ownNames: [first?.player] };
}

/** @returns {Coaching} with what other tabs have changed */
export function coaching() {
  const { player, ownNames, tried, cards } = recall("localStorage", key) ?? recallFirst();
  return {
    player: typeof player === "string" ? player : "You",
    ownNames: Array.isArray(ownNames) ? ownNames.filter((name) => typeof name === "string") : [],
    tried: Number.isInteger(tried) ? tried : 0,
    cards: cards instanceof Object ? cards : {},
  };
}

/** @param {Partial<Coaching>} changes */
export const noteCoaching = (changes) => note("localStorage", key, { ...coaching(), ...changes });
