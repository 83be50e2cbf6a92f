// Positions as addresses. House rules travel in full, so a link opens on any server.

/** @import {Scoresheet} from "../types.js" */

/** @type {(position: Scoresheet) => string} the part of the address from its # on */
export function toHash({ variant, fen, steps, notes = {} }) {
  const assumed = steps.flatMap((_, i) => (notes[i + 1]?.assumed ? i + 1 : []));
  const query = new URLSearchParams(
    Object.entries({ variant, fen, steps: steps.join(), assumed: assumed.join() }).filter(([, value]) => value),
  );
  return `#${query.toString().replace(/%(2C|2F|3A)/g, decodeURIComponent)}`;
}

/** @type {(hash: string) => Scoresheet | undefined} */
export function fromHash(hash) {
  const query = new URLSearchParams(hash.slice(1));
  const [steps, assumed] = ["steps", "assumed"].map((name) => query.get(name)?.split(/[ ,]+/).filter(Boolean) ?? []);
  const notes = Object.fromEntries(
    assumed
      .map(Number)
      .filter((count) => steps[count - 1]?.startsWith("roll:"))
      .map((count) => [count, { assumed: true }]),
  );
  const variant = query.get("variant");
  return variant ? { variant, fen: query.get("fen") ?? "", steps, notes } : undefined;
}
