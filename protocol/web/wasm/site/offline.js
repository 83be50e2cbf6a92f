// The page's side of service-worker.js. A new version never replaces files under a page that is running.

import { notify } from "./control/notices.js";
import { stored } from "./store/sync.js";

export async function keepOffline() {
  if (!("serviceWorker" in navigator)) return; // without HTTPS
  const { serviceWorker } = navigator;
  let { controller } = serviceWorker;
  serviceWorker.addEventListener("controllerchange", async () => {
    const isUpdate = controller !== null;
    controller = serviceWorker.controller;
    if (!isUpdate) return;
    await stored();
    location.reload();
  });
  const registration = await serviceWorker.register("service-worker.js", { updateViaCache: "none" });
  const offer = () => {
    if (!registration.waiting || !registration.active) return;
    notify("update", {
      text: "A new version of Alea is ready. Your games are kept.",
      action: { label: "Reload", run: () => registration.waiting?.postMessage("take over") },
    });
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
  // A reload alone would leave the new version waiting.
  registration.waiting?.postMessage("take over if alone");
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}
