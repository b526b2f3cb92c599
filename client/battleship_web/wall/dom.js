// Building elements. A string always becomes text, never markup.

export function element(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A player's name, isolated so that a right-to-left one cannot reorder the words around it. */
export function name(text) {
  return element("bdi", { class: "name" }, text);
}

/** Children may be nested in lists. Null and false ones are left out. */
export function fill(node, ...children) {
  node.textContent = "";
  node.append(...children.flat(Infinity).filter(isGiven));
  return node;
}

function build(node, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (!isGiven(value)) continue;
    // The Content-Security-Policy forbids style attributes, but not this.
    if (key.startsWith("--")) node.style.setProperty(key, value);
    else node.setAttribute(key, value === true ? "" : value);
  }
  return fill(node, children);
}

function isGiven(value) {
  return value !== null && value !== undefined && value !== false;
}
