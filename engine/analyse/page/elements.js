// Making elements. Text from a PGN file only ever becomes a text node, never markup.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string | (Node | string)[])[]} children
 */
export function html(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  for (const child of children.flat()) element.append(child);
  return element;
}

/**
 * @param {string} className
 * @param {() => void} act
 * @param {(Node | string)[]} children
 */
export function button(className, act, ...children) {
  const element = html("button", className, ...children);
  element.onclick = act;
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {number | null} accuracy */
export const percent = (accuracy) => (accuracy === null ? "–" : `${accuracy}%`);
