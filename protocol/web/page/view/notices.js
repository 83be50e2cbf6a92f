// The notices, which float over the page so that nothing shifts under the pointer.

import { notices, notify } from "../control/notices.js";
import { counted } from "../model/words.js";
import { button, html, put } from "./dom.js";

const listedDetails = 20;

/** @type {(topic: string, notice: import("../control/notices.js").Notice) => HTMLElement} */
function draw(topic, { text, details = [], isError, action }) {
  const dismiss = () => notify(topic, undefined);
  const act = () => {
    dismiss();
    action?.run();
  };
  const lines = [
    ...details.slice(0, listedDetails),
    ...(details.length > listedDetails ? [`And ${counted(details.length - listedDetails, "other")}.`] : []),
  ];
  return html(
    "div",
    { class: `notice ${isError ? "alarm" : ""}`, role: isError && "alert", "data-key": topic },
    html(
      "div",
      { class: "grow" },
      html("p", {}, text),
      lines.length > 0 && html("ul", { class: "scroll", tabindex: 0 }, ...lines.map((line) => html("li", {}, line))),
    ),
    action && button({ class: "act" }, act, action.label),
    button({ class: "quiet dismiss", "aria-label": "Dismiss" }, dismiss, "×"),
  );
}

export const drawNotices = () => put("notices", ...[...notices].map(([topic, notice]) => draw(topic, notice)));
