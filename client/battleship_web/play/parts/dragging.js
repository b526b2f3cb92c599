// Dragging a ship with a finger or a mouse.

import { cellAt } from "../../common/cells.js";

/** @import { FleetDraft } from "../model/fleet-draft.js" */

export class Dragging {
  /** @param {() => void} onMove */
  constructor(onMove) {
    this.onMove = onMove;
    /** @type {{ pointer: number, ship: number, along: number, cell: string } | null} */
    this.grip = null;
    /** A drag may end in a click, which is then no tap. */
    this.hasMoved = false;
  }

  /**
   * Handlers for the element that covers the board's cells.
   * @param {FleetDraft} draft
   */
  handlers(draft) {
    return {
      onpointerdown: (/** @type {PointerEvent} */ event) => this.grab(event, draft),
      onpointermove: (/** @type {PointerEvent} */ event) => this.drag(event, draft),
      onpointerup: () => this.release(),
      onpointercancel: () => this.release(),
      // Chrome would take a quick drag for a fling, and swallow the next tap to stop it.
      ontouchmove: (/** @type {TouchEvent} */ event) => !this.hasMoved || event.preventDefault(),
    };
  }

  /**
   * @param {PointerEvent} event
   * @param {FleetDraft} draft
   */
  grab(event, draft) {
    if (!event.isPrimary) return;
    const cell = cellUnder(event, draft.rules.size);
    const ship = draft.shipAt(cell);
    this.hasMoved = false;
    if (ship < 0) return;
    this.grip = { pointer: event.pointerId, ship, along: draft.hull(ship).indexOf(cell), cell };
    /** @type {Element} */ (event.target).setPointerCapture(event.pointerId);
  }

  /**
   * @param {PointerEvent} event
   * @param {FleetDraft} draft
   */
  drag(event, draft) {
    const { grip } = this;
    if (grip?.pointer !== event.pointerId || grip.cell === cellUnder(event, draft.rules.size))
      return;
    grip.cell = cellUnder(event, draft.rules.size);
    this.hasMoved = true;
    draft.chosen = grip.ship;
    draft.moveTo(grip.cell, grip.along);
    this.onMove();
  }

  release() {
    this.grip = null;
  }
}

/**
 * Beyond the board's edge, the nearest cell.
 * @param {PointerEvent} event
 * @param {number} size
 */
function cellUnder({ clientX, clientY, currentTarget }, size) {
  const { left, top, width, height } = /** @type {Element} */ (
    currentTarget
  ).getBoundingClientRect();
  /** @param {number} share */
  const line = (share) => Math.min(Math.max(Math.floor(share * size), 0), size - 1);
  return cellAt(line((clientY - top) / height), line((clientX - left) / width));
}
