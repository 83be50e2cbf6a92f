// Reading what the first release stored under alea.1: one game being played, and one being analysed.

import { newRecord } from "../model/game.js";
import { repair } from "../model/repair.js";

/** @import {GameRecord} from "../model/game.js" */

export const legacyKey = "alea.1";

/** @type {(game: unknown) => string} the same for the copies that several tabs hold */
function idOf(game) {
  let hash = 0n;
  for (const character of JSON.stringify(game))
    hash = BigInt.asUintN(64, hash * 1099511628211n + BigInt(character.charCodeAt(0)));
  return `first-${hash.toString(36)}`;
}

/** @type {(review: any) => object | undefined} */
function convertReview(review) {
  const worst = [review?.white?.worst, review?.black?.worst].flat().filter(Number.isInteger);
  return review && { review, turning_points: worst.sort((a, b) => a - b) };
}

/** @type {(session: any, review: any) => GameRecord} */
function convertSession({ game, ending, ...session }, review) {
  const reason = String(ending).includes("resigns") ? "resignation" : "time";
  const notes = { [game.steps?.length]: { outcome: { result: game.result, reason } } };
  return repair({
    ...newRecord({ ...game, notes }, "game", session),
    id: idOf([game, session.seed]),
    reviewed: convertReview(review),
  });
}

/** @type {(study: any) => GameRecord} */
function convertStudy({ game, main, review }) {
  // A line that was tried repeats the game's steps up to where it leaves them, and those merge when it is read.
  const scoresheet = main ? { ...main, branches: { 0: [{ steps: game.steps }] } } : game;
  const kind = scoresheet.result || scoresheet.tags?.length > 0 ? "game" : "analysis";
  return repair({ ...newRecord(scoresheet, kind), id: idOf(scoresheet), reviewed: convertReview(review?.review) });
}

/** @type {(study: any, played: any) => boolean} whether it is more than an empty board, or a copy of the game being played */
function isOwnStudy({ own, game }, played) {
  const isCopy =
    game.variant === played?.variant && game.fen === played.fen && String(played.steps).startsWith(String(game.steps));
  return own || (game.steps?.length > 0 && !isCopy);
}

/** @type {(stored: any) => {played?: GameRecord, studied?: GameRecord}} */
export function legacyRecords({ sitting: session, study }) {
  const isOwn = Boolean(study?.game) && isOwnStudy(study, session?.game);
  return {
    played: session?.game ? convertSession(session, isOwn ? undefined : study?.review?.review) : undefined,
    studied: isOwn ? convertStudy(study) : undefined,
  };
}
