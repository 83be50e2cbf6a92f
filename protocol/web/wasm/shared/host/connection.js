// Requests to the engine in its worker, which is started when first needed, and again after it has ended.

/** @import {Download, Order, Reply} from "./serve.js" */

/** @typedef {{post: (order: Order) => void, end: () => unknown, setBusy?: (isBusy: boolean) => void}} Thread */
/** @typedef {(receive: (reply: Reply) => void) => Thread} Spawn */

/** The engine could not start, or ended. The request was not at fault. */
export class EngineFailure extends Error {
  code = "unavailable";
}

/** @type {(worker: Worker, receive: (reply: Reply) => void) => Thread} */
export function webThread(worker, receive) {
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = (event) => {
    event.preventDefault();
    receive({ kind: "ended", text: event.message ?? "its script cannot be fetched" });
  };
  return { post: (order) => worker.postMessage(order), end: () => worker.terminate() };
}

export class Connection {
  /** @type {(download: Download) => void} */
  onDownload = () => {};
  /** @type {(text: string) => void} */
  onWarning = () => {};

  #spawn;
  /** @type {Thread | undefined} */
  #thread;
  /** @type {Map<number, {listener: (message: any) => void, resolve: (last: any) => void, reject: (reason: unknown) => void}>} */
  #pending = new Map();
  #lastId = 0;

  /** @param {Spawn} spawn */
  constructor(spawn) {
    this.#spawn = spawn;
  }

  /**
   * Returns the last message of the answer, and passes those before it to a listener.
   * @param {string} route
   * @param {object} request
   * @param {AbortSignal} [signal] stops the work, and rejects at once
   * @param {(message: any) => void} [listener]
   * @returns {Promise<any>}
   */
  async call(route, request, signal, listener = () => {}) {
    signal?.throwIfAborted();
    const [id, body] = [++this.#lastId, JSON.stringify(request)];
    const thread = this.#thread ?? this.#start();
    const abort = () => this.#giveUp(id, signal?.reason);
    signal?.addEventListener("abort", abort);
    try {
      return await new Promise((resolve, reject) => {
        this.#pending.set(id, { listener, resolve, reject });
        thread.setBusy?.(true);
        thread.post({ id, route, body });
      });
    } finally {
      signal?.removeEventListener("abort", abort);
      this.#pending.delete(id);
      this.#thread?.setBusy?.(this.#pending.size > 0);
    }
  }

  /** Has every request answered with what has been found so far. */
  stopAll() {
    for (const id of this.#pending.keys()) this.#thread?.post({ id });
  }

  /** @param {Error} reason is given to the requests under way */
  async end(reason) {
    const thread = this.#thread;
    this.#thread = undefined;
    for (const { reject } of this.#pending.values()) reject(reason);
    await thread?.end();
  }

  #start() {
    const thread = this.#spawn((reply) => thread === this.#thread && this.#receive(reply));
    this.#thread = thread;
    return thread;
  }

  /** @type {(id: number, reason: unknown) => void} */
  #giveUp(id, reason) {
    this.#thread?.post({ id });
    this.#pending.get(id)?.reject(reason);
  }

  /** @param {Reply} reply */
  #receive(reply) {
    if (reply.kind === "download") return this.onDownload(reply.download);
    if (reply.kind === "warning") return this.onWarning(reply.text);
    if (reply.kind === "ended") return void this.end(new EngineFailure(`the engine cannot run: ${reply.text}`));
    const request = this.#pending.get(reply.id);
    if (reply.kind === "error") {
      const { error, ...details } = JSON.parse(reply.text);
      return request?.reject(Object.assign(new Error(error), details));
    }
    if (reply.kind === "last") return request?.resolve(JSON.parse(reply.text));
    try {
      request?.listener(JSON.parse(reply.text));
    } catch (error) {
      this.#giveUp(reply.id, error);
    }
  }
}
