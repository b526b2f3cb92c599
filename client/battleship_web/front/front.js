// A Copy button beside each of the front page's commands.

for (const command of document.querySelectorAll("[data-command]")) {
  const button = document.createElement("button");
  button.textContent = "Copy";
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", () => {
    getSelection().selectAllChildren(command);
    // navigator.clipboard exists only on HTTPS pages, and a LAN's are plain HTTP.
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
  command.after(button);
}
