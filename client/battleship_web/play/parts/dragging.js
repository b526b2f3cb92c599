// Dragging a ship with a finger or a mouse.

import { cellAt } from "../../common/cells.js";

/** @import { FleetDraft } from "../model/fleet-draft.js" */

export class Dragging {
  /**
   * @param {FleetDraft} draft
   * @param {() => void} onMove
   */
  constructor(draft, onMove) {
    this.draft = draft;
    this.onMove = onMove;
    /** @type {{ pointer: number, ship: number, along: number, cell: string } | null} */
    this.grip = null;
    /** A drag may end in a click, which is then no tap. */
    this.hasMoved = false;
  }

  /** For the element that covers the board's cells. */
  get handlers() {
    const release = () => Object.assign(this, { grip: null });
    return {
      onpointerdown: (/** @type {PointerEvent} */ event) => this.grab(event),
      onpointermove: (/** @type {PointerEvent} */ event) => this.drag(event),
      onpointerup: release,
      onpointercancel: release,
      // Chrome would take a quick drag for a fling, and swallow the next tap to stop it.
      ontouchmove: (/** @type {TouchEvent} */ event) => !this.hasMoved || event.preventDefault(),
    };
  }

  /** @param {PointerEvent} event */
  grab(event) {
    if (!event.isPrimary) return;
    const { draft } = this;
    const cell = cellUnder(event, draft.rules.size);
    const ship = draft.shipAt(cell);
    this.hasMoved = false;
    if (ship < 0) return;
    this.grip = { pointer: event.pointerId, ship, along: draft.hull(ship).indexOf(cell), cell };
    /** @type {Element} */ (event.target).setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const { grip, draft } = this;
    if (grip?.pointer !== event.pointerId) return;
    const cell = cellUnder(event, draft.rules.size);
    if (cell === grip.cell) return;
    grip.cell = cell;
    this.hasMoved = true;
    draft.chosen = grip.ship;
    draft.moveTo(grip.cell, grip.along);
    this.onMove();
  }
}

/**
 * The cell under the pointer or, beyond the board's edge, the nearest one.
 * @param {PointerEvent} event
 * @param {number} size
 */
function cellUnder({ clientX, clientY, currentTarget }, size) {
  const board = /** @type {Element} */ (currentTarget);
  const { left, top, width, height } = board.getBoundingClientRect();
  /** @param {number} share */
  const line = (share) => Math.min(Math.max(Math.floor(share * size), 0), size - 1);
  return cellAt(line((clientY - top) / height), line((clientX - left) / width));
}
