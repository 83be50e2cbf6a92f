// The HTTP API from a page elsewhere.

import assert from "node:assert/strict";

import { inBrowser } from "./browser.js";
import { Site } from "./site.js";

inBrowser("a page elsewhere reads answers and errors only with --allow-origin", { ownTab: true }, async (tab) => {
  const { origin } = new URL(tab.site.url);
  const servers = await Promise.all(
    [[], ["--allow-origin", origin], ["--allow-origin", "*"]].map((flags) => new Site().start(...flags)),
  );
  try {
    await tab.page.setBypassCSP(true); // Alea's own page stands in for the other, and may not ask elsewhere
    await tab.reload();
    tab.page.removeAllListeners("console");
    const answers = await Promise.all(
      servers.map(({ url }) =>
        tab.page.evaluate(
          (address) =>
            Promise.all(
              ["dice", "poker"].map((variant) => {
                const request = {
                  method: "POST",
                  headers: { "Content-Type": "application/json" },
                  body: JSON.stringify({ variant }),
                };
                return fetch(`${address}api/rules`, request).then(
                  ({ status }) => status,
                  () => "refused",
                );
              }),
            ),
          url,
        ),
      ),
    );
    assert.deepEqual(answers, [
      ["refused", "refused"],
      [200, 400],
      [200, 400],
    ]);
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
});
