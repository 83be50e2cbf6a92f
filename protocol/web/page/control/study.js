// A study of some games, and what it has found so far.

import * as api from "../engine/api.js";
import { explain } from "./notices.js";
import { changed } from "./state.js";
import { Task } from "./task.js";

/** @import {StudyReport} from "../types.js" */

const studying = new Task((error) => updateStudy({ isRunning: false, error: explain(error) }));

/** @type {{isRunning: boolean, report?: StudyReport, error?: string}} */
export const study = { isRunning: false };

/** @param {Partial<typeof study>} changes */
function updateStudy(changes) {
  Object.assign(study, changes);
  changed();
}

/** @type {(variants: string[], time: number, seed: number) => void} with the milliseconds for each game */
export function startStudy(variants, time, seed) {
  updateStudy({ isRunning: true, report: undefined, error: undefined });
  void studying.start(async (signal) => {
    await api.call("study", { variants, time, seed }, signal, (report) => !signal.aborted && updateStudy({ report }));
    if (!signal.aborted) updateStudy({ isRunning: false });
  });
}

/** What has been found stays. */
export function stopStudy() {
  studying.cancel();
  updateStudy({ isRunning: false });
}
