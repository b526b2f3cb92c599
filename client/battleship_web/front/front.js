// A Copy button beside each of the front page's commands.

import { element } from "../wall/dom.js";

for (const command of document.querySelectorAll("[data-command]")) {
  const button = element("button", { type: "button", "aria-live": "polite" }, "Copy");
  button.addEventListener("click", () => {
    getSelection().selectAllChildren(command);
    // navigator.clipboard exists only on HTTPS pages, and a LAN's are plain HTTP.
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
  command.after(button);
}
