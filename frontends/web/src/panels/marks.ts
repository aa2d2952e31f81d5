/** Which presses are shown, and how they are written. */

import type { App } from "../app";
import type { Press, Scene } from "../engine/protocol";
import { definitionOf } from "../state";
import { counted } from "./dom";

/** An impossible board has nothing to hide. */
export function isAnswerHidden({ state, search }: App): boolean {
  return state.mode === "play" && state.isHidden && search.answer?.status !== "impossible";
}

export function shownPresses(app: App): Press[] {
  const { answer } = app.search;
  if (answer?.status !== "solved" || app.state.mode === "design") return [];
  return isAnswerHidden(app) ? answer.presses.slice(0, Number(app.hasHint)) : answer.presses;
}

/** What stands beside a mark, unless the button is simply pressed once. */
export function badge(steps: number): string {
  return steps === 1 ? "" : steps < 0 ? `−${-steps}` : `×${steps}`;
}

export function pressWords(steps: number): string {
  if (steps < 0) return `turn back ${counted(-steps, "step")}`;
  return steps === 1 ? "press once" : `press ${steps} times`;
}

export function squareName({ cols }: Scene, square: number): string {
  return `row ${Math.ceil(square / cols)}, column ${((square - 1) % cols) + 1}`;
}

export function buttonName(scene: Scene, button: number): string {
  const rows = scene.rows.length;
  if (scene.onSquares) return squareName(scene, button);
  if (definitionOf(scene).rule !== "lines") return `button ${button}`;
  return button <= rows ? `row ${button}` : `column ${button - rows}`;
}

/** "5 moves", or with costs "a cost of 5". */
export function amount(scene: Scene, count: number): string {
  return definitionOf(scene).costs ? `a cost of ${count}` : counted(count, "move");
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
