// How a request reaches the rules and the engine. No other module knows that this is HTTP.

import { Refusal, Unreachable } from "./failures.js";

const noServer = "The server does not answer. Is alea serve still running?";

/**
 * Passes each message of the answer to a listener.
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal | undefined} signal
 * @param {(message: any) => void} listener
 */
export async function send(route, request, signal, listener) {
  /** @returns {never} */
  const broken = () => {
    signal?.throwIfAborted();
    throw new Unreachable(noServer);
  };
  const response = await fetch(`api/${route}`, { method: "POST", body: JSON.stringify(request), signal }).catch(broken);
  if (response.status === 403) throw new Refusal(await response.text());
  // Any other stranger's answer comes from a proxy that misses the server.
  if (!response.body || response.headers.get("Content-Type") !== "application/json") return broken();
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value, done } = await reader.read().catch(broken);
    signal?.throwIfAborted();
    if (done) return;
    const lines = value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (message.code === "unavailable") throw new Unreachable("The engine is busy, or does not answer.");
      if (message.error) throw new Refusal(message.error, message);
      listener(message);
    }
  }
}
