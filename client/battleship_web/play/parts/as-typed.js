// Names and codes, which a keyboard must not correct nor a browser translate.

import { h } from "../../common/dom.js";

/** For a field. */
export const AS_TYPED = { autocorrect: "off", autocapitalize: "words", translate: "no" };

/**
 * @param {string} text
 * @param {string} [look]
 */
export function code(text, look) {
  return h("code", { class: look, translate: "no" }, text);
}
