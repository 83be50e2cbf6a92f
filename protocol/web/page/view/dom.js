// Building the page. Texts go in as text nodes only, never as markup.

/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes false and undefined are left out */
/** @typedef {Node | string | false | undefined} Child */

const handlers = /** @type {const} */ (["onclick", "onpointerenter", "onpointerleave", "onfocus", "onblur"]);

/** @type {<T extends HTMLElement | SVGElement>(node: T, attributes: Attributes, children: Child[]) => T} */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(node, { [name]: value });
    else if (name === "style")
      node.style.cssText = String(value); // the page's policy forbids the attribute
    else if (value !== undefined && value !== false) node.setAttribute(name, String(value));
  }
  for (const child of children) if (child) node.append(child);
  return node;
}

/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, attributes?: Attributes, ...children: Child[]) => HTMLElementTagNameMap[K]} */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {<K extends keyof SVGElementTagNameMap>(tag: K, attributes?: Attributes, ...children: Child[]) => SVGElementTagNameMap[K]} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(attributes: Attributes, onclick: () => unknown, ...children: Child[]) => HTMLButtonElement} */
export const button = (attributes, onclick, ...children) =>
  html("button", { type: "button", ...attributes, onclick: () => void onclick() }, ...children);

/** @type {(attributes: Attributes, headings: string[], rows: Child[][]) => HTMLElement} each row begins with its heading */
export function table(attributes, headings, rows) {
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  const body = rows.map(([name, ...cells]) =>
    html("tr", {}, html("th", { scope: "row" }, name), ...cells.map((cell) => html("td", {}, cell))),
  );
  return html("table", attributes, html("thead", {}, head), html("tbody", {}, ...body));
}

/**
 * Gives a node these children, and keeps each old one that has the tag and data-key of its successor.
 * So the focus, the scrolling and a click under way survive a redrawing.
 * @type {(parent: Element, ...children: Child[]) => void}
 */
export function patch(parent, ...children) {
  const fresh = children.flatMap((child) => (!child ? [] : typeof child === "string" ? new Text(child) : child));
  const old = [...parent.childNodes];
  fresh.forEach((node, i) => (old[i] ? assimilate(old[i], node) : parent.append(node)));
  for (const node of old.slice(fresh.length)) node.remove();
}

/** @type {(old: ChildNode, fresh: Node) => void} */
function assimilate(old, fresh) {
  if (
    !(old instanceof HTMLElement || old instanceof SVGElement) ||
    !(fresh instanceof HTMLElement || fresh instanceof SVGElement)
  ) {
    if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
  } else if (old.tagName !== fresh.tagName || old.dataset.key !== fresh.dataset.key) {
    old.replaceWith(fresh);
  } else {
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) {
      if (name === "style") old.style.cssText = value;
      else if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    Object.assign(old, Object.fromEntries(handlers.map((name) => [name, fresh[name]])));
    patch(old, ...fresh.childNodes);
  }
}

/** @type {<T extends HTMLElement>(id: string, type: new () => T) => T} */
export function find(id, type) {
  const node = document.getElementById(id);
  if (!(node instanceof type)) throw new Error(`the page has no ${type.name} ${id}`);
  return node;
}

/** @type {(id: string) => HTMLElement} */
export const part = (id) => find(id, HTMLElement);

/** @type {(id: string, ...children: Child[]) => void} */
export const put = (id, ...children) => patch(part(id), ...children);

/** @type {(id: string, action: () => unknown) => void} */
export const onClick = (id, action) =>
  part(id).addEventListener("click", () => part(id).ariaDisabled !== "true" && action());

/** @type {(id: string, enabled: unknown) => void} a button that is off keeps the focus, as a disabled one would not */
export const enable = (id, enabled) => part(id).setAttribute("aria-disabled", String(!enabled));

/** @type {(id: string, visible: unknown) => void} */
export const reveal = (id, visible) => void part(id).toggleAttribute("hidden", !visible);

/** @type {(within: string, name: string) => HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} */
export function field(within, name) {
  const node = part(within).querySelector(`[name="${name}"]`);
  if (node instanceof HTMLInputElement || node instanceof HTMLSelectElement || node instanceof HTMLTextAreaElement)
    return node;
  throw new Error(`${within} has no field ${name}`);
}

/** @type {(value: string | number, label?: string) => HTMLOptionElement} */
export const option = (value, label = String(value)) => html("option", { value }, label);

/** @returns {(...values: unknown[]) => boolean} a test of whether some values differ from those it was given last */
export function changeDetector() {
  /** @type {unknown[]} */
  let last = [];
  return (...values) => {
    const differs = values.some((value, i) => value !== last[i]);
    last = values;
    return differs;
  };
}
