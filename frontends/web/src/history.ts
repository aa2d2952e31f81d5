/** Undo and redo, and the browser's own list of addresses. */

import { addressOf } from "./address";
import type { State } from "./state";

const MAX_STEPS = 1000;

/**
 * How a change is kept. A step can be undone. `merge` joins it to the last step, as the squares of one
 * stroke are. `view` changes only what is shown. `visit` is a step that the browser has made.
 */
export type Keeping = "step" | "merge" | "view" | "visit";

export class History {
  private readonly past: State[] = [];
  private future: State[] = [];

  constructor(public present: State) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  keep(state: State, keeping: Keeping): void {
    if (keeping === "step" || keeping === "visit") {
      this.past.push(this.present);
      this.past.splice(0, this.past.length - MAX_STEPS);
    }
    if (keeping !== "view") this.future = [];
    this.present = state;
    if (keeping !== "visit") this.showAddress(keeping === "step");
  }

  /** `earlier` serves where the page has no step of its own to take back. */
  undo(earlier?: State): void {
    const state = this.past.pop() ?? earlier;
    if (!state) return;
    this.future.push(this.present);
    this.present = state;
    this.showAddress(true);
  }

  redo(): void {
    const state = this.future.pop();
    if (!state) return;
    this.past.push(this.present);
    this.present = state;
    this.showAddress(true);
  }

  /** An address that could not be read is never written over. */
  isAddressForeign = false;

  private showAddress(isNewEntry: boolean): void {
    const address = addressOf(this.present);
    try {
      if (this.isAddressForeign || (isNewEntry && address !== location.hash)) history.pushState(null, "", address);
      else history.replaceState(null, "", address);
      this.isAddressForeign = false;
    } catch {
      // Safari refuses a flood of changes. The next one puts the address right.
    }
  }
}
