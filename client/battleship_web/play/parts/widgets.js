// Small pieces that many pages use.

import { h } from "../../common/dom.js";

/**
 * @import { Attributes, Content } from "../../common/dom.js"
 * @import { Context } from "../context.js"
 * @import { Listing } from "../../common/listing.js"
 */

const ICONS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  down: "M6 9l6 6 6-6",
  close: "M6 6l12 12M18 6 6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  send: "M4 12h15M13 6l6 6-6 6",
  aim: "M12 5a7 7 0 1 0 .01 0M12 2v6m0 8v6M2 12h6m8 0h6",
  eye: "M2 12q10-13 20 0-10 13-20 0M12 9.5a2.5 2.5 0 1 0 .01 0",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 6 4.5 6M17 6h4q0 6-4.5 6M12 15v5m-4 0h8",
  bell: "M4 17h16l-2-3v-4a6 6 0 0 0-12 0v4zM10 21h4",
  chip: "M6 6h12v12H6zM10 10h4v4h-4zM9 3v3m6-3v3M9 18v3m6-3v3M3 9h3m-3 6h3m12-6h3m-3 6h3",
  flag: "M5 21V4q4-2 7 0t7 0v9q-4 2-7 0t-7 0",
  plus: "M12 5v14M5 12h14",
  turn: "M19 12a7 7 0 1 1-2.5-5.4L19 9M19 4v5h-5",
  shuffle: "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3m0 4 3 3-3 3",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  person: "M12 4a4 4 0 1 0 .01 0M4 21q1-6 8-6t8 6",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h3v3h3v3h-6",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const frame = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return h("svg", frame, h("path", { d: ICONS[name] }));
}

/**
 * @param {Content} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function iconButton(name, label, onclick, attributes = {}) {
  const names = { "aria-label": label, title: label };
  return button(icon(name), onclick, { key: name, class: "round", ...names, ...attributes });
}

/**
 * A small button, with its name under its picture.
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function tool(name, label, onclick, attributes = {}) {
  return button([icon(name), label], onclick, { key: name, class: "tool", ...attributes });
}

/**
 * The top of a page, with the way back to the lobby.
 * @param {Context} context
 * @param {Content} title
 * @param {Content} subtitle
 * @param {Content[]} tools
 */
export function bar(context, title, subtitle, ...tools) {
  return h(
    "header",
    { class: "bar" },
    iconButton("back", "Lobby", () => context.go("play")),
    h("div", { class: "titles" }, h("h1", {}, title), subtitle && h("p", {}, subtitle)),
    tools,
  );
}

/**
 * A page that has nothing to show, or nothing yet.
 * @param {Context} context
 * @param {string} title
 * @param {string} why
 */
export function placeholder(context, title, why) {
  return [bar(context, title, null), h("p", { class: "empty" }, why || "Loading…")];
}

/**
 * @param {string} title
 * @param {Content[]} content
 */
export function section(title, ...content) {
  return h("section", { key: title, class: "group" }, h("h2", { class: "label" }, title), content);
}

/**
 * A list, or a few words where it is empty.
 * @param {Content[]} items
 * @param {string} empty
 * @param {number} [omitted] How many more the server had no room for.
 */
export function list(items, empty, omitted = 0) {
  if (items.length === 0) return h("p", { class: "empty" }, empty);
  const more = omitted > 0 && h("li", { class: "row quiet" }, `and ${omitted} more`);
  return h("ul", { class: "panel rows" }, items, more);
}

/**
 * A listing once it has come, or else why it has not.
 * @template Value
 * @param {Listing<Value>} listing
 * @param {(value: Value) => Content} draw
 */
export function whenLoaded({ value, problem }, draw) {
  return value && !problem ? draw(value) : h("p", { class: "empty" }, problem || "Loading…");
}

/**
 * A section that is left out while it has no rows.
 * @param {string} title
 * @param {Content[]} items
 */
export function listIfAny(title, items, omitted = 0) {
  return items.length > 0 && section(title, list(items, "", omitted));
}

/**
 * A list whose rows each hold one thing.
 * @param {Content[]} items
 */
export function lines(items, empty = "") {
  const rows = items.map((item) => h("li", { class: "row" }, item));
  return list(rows, empty);
}

/**
 * @param {string} key
 * @param {Content} title
 * @param {Content} detail
 * @param {Content} [action]
 */
export function row(key, title, detail, action) {
  const words = h("div", {}, h("b", {}, title), h("small", {}, detail));
  return h("li", { key, class: "row" }, words, action);
}

/**
 * A form whose fields are read when it is sent.
 * @param {(read: (field: string) => string) => unknown} onSend
 * @param {Content[]} content
 */
export function form(onSend, ...content) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const data = new FormData(/** @type {HTMLFormElement} */ (event.target));
    onSend((name) => String(data.get(name) ?? ""));
  };
  return h("form", { class: "stack", onsubmit }, content);
}

/** For fields of names and of codes, which a keyboard must not correct nor a browser translate. */
export const AS_TYPED = { autocorrect: "off", autocapitalize: "words", translate: "no" };
export const AS_CODE = { ...AS_TYPED, autocapitalize: "characters" };

/**
 * @param {string} label
 * @param {Attributes} attributes
 */
export function field(label, attributes) {
  const input = h("input", { autocomplete: "off", spellcheck: "false", ...attributes });
  return h("label", { key: label, class: "field" }, h("span", {}, label), input);
}

/** @param {string} text Something to be copied, which a browser must not translate. */
export function code(text) {
  return h("code", { translate: "no" }, text);
}

/**
 * A QR code for this page with that query.
 * @param {Context} context
 * @param {Record<string, string>} query
 * @param {string} alt
 */
export function qrCode({ api, session }, query, alt) {
  // Its address holds the ticket, and while the page is offline another server may be answering.
  const isSafe = session.connection.state === "online" && (api.ticket || !api.identity.password);
  return h("div", { class: "qr" }, isSafe && h("img", { src: api.href("api/qr", query), alt }));
}
