// Asks for the password in place of the front page or the wall, and keeps it where /play does.

import { Api } from "../play/state/api.js";
import { Identity } from "../play/state/identity.js";

const identity = new Identity();
const api = new Api(identity, () => {});
const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const advice = /** @type {HTMLElement} */ (document.querySelector("[role=alert]"));

// It is for a TV that is too old to run this script.
document.getElementById("old")?.remove();

/** @param {string} [typed] Without it, the saved password is tried, if there is one. */
async function tryPassword(typed) {
  try {
    await api.checkServer();
    identity.password = typed ?? identity.password;
    if (!identity.password) return;
    advice.textContent = await api.loadTicket();
  } catch {
    advice.textContent = "The host's computer did not answer. Try again.";
  }
  advice.className = "problem";
  if (!api.ticket) return;
  identity.save();
  location.replace(api.href(location.pathname.endsWith("/wall") ? "wall" : ""));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  tryPassword(form.password.value);
});
tryPassword();
