// Building the page. Texts go in as text nodes only, never as markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {T}
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => void} onClick
 * @param {...(Node | string)} children
 * @returns {HTMLButtonElement}
 */
export function button(attributes, onClick, ...children) {
  const node = html("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", onClick);
  return node;
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const node = document.getElementById(id);
  if (!(node instanceof type)) throw new Error(`the page has no ${type.name} ${id}`);
  return node;
}

/** @type {(id: string) => HTMLElement} */
export const part = (id) => find(id, HTMLElement);

/** @type {(id: string, action: () => unknown) => void} */
export const onClick = (id, action) => part(id).addEventListener("click", () => action());

/** @type {(id: string, enabled: boolean) => void} */
export const enable = (id, enabled) => void part(id).toggleAttribute("disabled", !enabled);

/**
 * Replaces a node's children, and keeps the keyboard's focus on the button that had it.
 * @param {HTMLElement} node
 * @param {...Node} children
 */
export function redraw(node, ...children) {
  const focused = [...node.querySelectorAll("button")].findIndex((b) => b === document.activeElement);
  node.replaceChildren(...children);
  node.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}

/**
 * Shows a dialog, and gives the value of the button that closed it.
 * @param {string} id
 * @returns {Promise<string>}
 */
export function ask(id) {
  const dialog = find(id, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/**
 * @param {string} dialog
 * @param {string} name
 * @returns {HTMLInputElement | HTMLSelectElement}
 */
export function field(dialog, name) {
  const node = part(dialog).querySelector(`[name="${name}"]`);
  if (!(node instanceof HTMLInputElement || node instanceof HTMLSelectElement)) throw new Error(`${dialog} has no field ${name}`);
  return node;
}

/** @type {(score: number) => string} */
export const percent = (score) => `${(100 * score).toFixed(1)}%`;

/** @type {(difference: number) => string} */
export const points = (difference) => (difference < -0.0005 ? "−" : "+") + Math.abs(100 * difference).toFixed(1);

/** @type {(word: string) => string} */
export const capital = (word) => word[0].toUpperCase() + word.slice(1);
