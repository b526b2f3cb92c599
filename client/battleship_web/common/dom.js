// Describing a page, and bringing the document into line with the description.
// A string always becomes text, never markup.

/**
 * @typedef {string | number | boolean | object | null | undefined | ((event: any) => unknown)} Value
 * @typedef {{ [name: string]: Value }} Attributes
 * @typedef {{ tag: string, attributes: Attributes, children: Piece[] }} Sketch
 * @typedef {Sketch | string} Piece
 * @typedef {Piece | number | false | null | undefined | Contents} Content
 * @typedef {Content[]} Contents
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Sketch>} */
const drawnFrom = new WeakMap();
/** @type {WeakMap<Element, { pieces: Piece[], nodes: Node[] }>} What each was last filled with. */
const fillings = new WeakMap();

/**
 * Sketch an element. Besides plain attributes there are `on…` handlers, `--…` custom properties,
 * `checked`, `key`, which tells siblings apart, and `mounted`, which is handed the new element
 * once all is drawn. Children may be nested in lists; null and false ones are left out.
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {Contents} children
 * @returns {Sketch}
 */
export function h(tag, attributes = {}, ...children) {
  return { tag, attributes, children: pieces(children, []) };
}

/**
 * A player's name, isolated so that a right-to-left one cannot reorder the words around it.
 * @param {string} text
 */
export function name(text) {
  return h("bdi", { class: "name", translate: "no" }, text);
}

/**
 * Make `parent` hold exactly this. Elements that stay are kept, and with them the focus, a
 * half-typed line, a running animation and a finger that is already down.
 * @param {Element} parent
 * @param {Contents} content
 */
export function render(parent, ...content) {
  fill(parent, pieces(content, []));
}

/**
 * @param {Contents} content
 * @param {Piece[]} found
 */
function pieces(content, found) {
  for (const item of content) {
    if (Array.isArray(item)) pieces(item, found);
    else if (typeof item === "number") found.push(String(item));
    else if (item) found.push(item);
  }
  return found;
}

/**
 * @param {Element} parent
 * @param {Piece[]} wanted
 */
function fill(parent, wanted) {
  // A browser's translation replaces text nodes, so only what was last written can be compared.
  const last = fillings.get(parent);
  const isAlike =
    last !== undefined &&
    last.pieces.length === wanted.length &&
    wanted.every((piece, i) => canStay(parent, last.nodes[i], last.pieces[i], piece));
  const nodes = isAlike ? last.nodes : arrange(parent, wanted);
  fillings.set(parent, { pieces: wanted, nodes });
  wanted.forEach((piece, i) => {
    if (typeof piece !== "string") update(/** @type {HTMLElement} */ (nodes[i]), piece);
  });
}

/**
 * @param {Element} parent
 * @param {Node} node
 * @param {Piece} before
 * @param {Piece} after
 */
function canStay(parent, node, before, after) {
  if (typeof after === "string") return after === before;
  // Translation may also put a copy in an element's place, which serves until the words change.
  return suits(node, after) && (parent.contains(node) || textOf(after) === textOf(before));
}

/**
 * @param {Piece} piece
 * @returns {string}
 */
function textOf(piece) {
  return typeof piece === "string" ? piece : piece.children.map(textOf).join("");
}

/**
 * Give `parent` a node for each piece, and no others.
 * @param {Element} parent
 * @param {Piece[]} wanted
 */
function arrange(parent, wanted) {
  const spare = Array.from(parent.childNodes);
  const kept = wanted.map((piece) => {
    const index = spare.findIndex((node) => suits(node, piece));
    return index < 0 ? null : spare.splice(index, 1)[0];
  });
  for (const node of spare) node.remove();

  let next = parent.firstChild;
  return wanted.map((piece, index) => {
    const node = kept[index] || create(parent, piece);
    if (typeof piece === "string" && node.nodeValue !== piece) node.nodeValue = piece;
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    return node;
  });
}

/**
 * @param {Node} node
 * @param {Piece} piece
 */
function suits(node, piece) {
  if (typeof piece === "string") return node.nodeType === Node.TEXT_NODE;
  const before = drawnFrom.get(node);
  return (
    before !== undefined &&
    before.tag === piece.tag &&
    before.attributes.key === piece.attributes.key
  );
}

/**
 * @param {Element} parent
 * @param {Piece} piece
 */
function create(parent, piece) {
  if (typeof piece === "string") return document.createTextNode(piece);
  const node =
    piece.tag === "svg" || parent.namespaceURI === SVG
      ? document.createElementNS(SVG, piece.tag)
      : document.createElement(piece.tag);
  const { mounted } = piece.attributes;
  if (typeof mounted === "function") queueMicrotask(() => mounted(node));
  return node;
}

/**
 * @param {HTMLElement} node
 * @param {Sketch} sketch
 */
function update(node, sketch) {
  const earlier = drawnFrom.get(node);
  if (earlier === sketch) return;
  const before = earlier ? earlier.attributes : {};
  for (const key in before) {
    if (!(key in sketch.attributes)) set(node, key, null);
  }
  for (const key in sketch.attributes) {
    const value = sketch.attributes[key];
    if (value !== before[key] || key === "checked") set(node, key, value);
  }
  drawnFrom.set(node, sketch);
  if (sketch.children.length || node.firstChild) fill(node, sketch.children);
}

/**
 * @param {HTMLElement} node
 * @param {string} key
 * @param {Value} value
 */
function set(node, key, value) {
  if (key === "key" || key === "mounted") return;
  const isAria = key.startsWith("aria-");
  const isAbsent = value === null || value === undefined || (value === false && !isAria);
  if (key.startsWith("on") || key === "checked") Reflect.set(node, key, value || null);
  // The Content-Security-Policy forbids style attributes, but not this.
  else if (key.startsWith("--")) node.style.setProperty(key, isAbsent ? null : String(value));
  else if (isAbsent) node.removeAttribute(key);
  else node.setAttribute(key, value === true && !isAria ? "" : String(value));
}
