// Asks for the password in the front page's place, and keeps it where /play does, so it is asked once.

import { Api } from "../play/state/api.js";
import { Identity } from "../play/state/identity.js";

const identity = new Identity();
const api = new Api(identity, () => {});
const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const advice = /** @type {HTMLElement} */ (document.querySelector("[role=alert]"));

/** @param {string} [typed] Without it, the saved password is tried, if there is one. */
async function tryPassword(typed) {
  try {
    await api.checkServer();
    identity.password = typed ?? identity.password;
    if (!identity.password) return;
    advice.textContent = await api.loadTicket();
  } catch {
    advice.textContent = "The server did not answer. Try again.";
  }
  advice.className = "problem";
  if (!api.ticket) return;
  identity.save();
  location.replace(api.href(""));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  tryPassword(form.password.value);
});
tryPassword();
