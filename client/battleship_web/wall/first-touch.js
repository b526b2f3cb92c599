// Asking for the one touch that a page on plain HTTP needs before it can keep its screen on.

const ASKING_MS = 60 * 1000;

let needsTouch = !("wakeLock" in navigator);

/** Only at first, since a television may have nothing to click with. */
export function askForTouch() {
  return needsTouch && performance.now() < ASKING_MS && "Click to keep this screen on";
}

for (const event of ["click", "keydown"]) {
  document.addEventListener(event, () => {
    needsTouch = false;
  });
}
