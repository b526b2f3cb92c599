// Reading the keyboard, whatever its layout.

/** @type {{ [key: string]: [rows: number, columns: number] | undefined }} */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/**
 * The capital or digit that a key stands for. On a layout with other letters, its place decides.
 * @param {KeyboardEvent} event
 */
export function characterOf({ key, code }) {
  return /^[a-z\d]$/i.test(key) ? key.toUpperCase() : (/^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? "");
}

let isTabbing = true;
document.addEventListener("pointerdown", () => {
  isTabbing = false;
});
document.addEventListener("keydown", ({ key }) => {
  isTabbing ||= key === "Tab";
});

/**
 * Whether Enter and Space belong to a control. One that was only clicked has the focus by accident.
 * @param {KeyboardEvent} event
 */
export function isOnControl({ target }) {
  return isTabbing && target instanceof HTMLButtonElement && !target.closest(".cells");
}
