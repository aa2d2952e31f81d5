/** All that a link restores. */

import type { Press, Scene } from "./engine/protocol";

export const MODES = ["paint", "play", "design"] as const;
export type Mode = (typeof MODES)[number];

export interface State {
  scene: Scene;
  mode: Mode;
  /** The presses that have led to the board, oldest first. */
  played: Press[];
  /** Whether the answer is kept from the player. */
  isHidden: boolean;
  /** Which of the shortest solutions is shown, if one has been chosen. */
  way: number | null;
  /** Whether a hexagon has had its rule replaced by the user's own buttons. */
  keepsHexagons: boolean;
}

/** The keys of a definition that the page looks at. */
export interface Definition {
  name: string;
  goal: string | string[];
  rule?: string;
  offsets?: unknown;
  wrap?: boolean;
  fit?: boolean;
  turns?: string;
  costs?: number[];
}

export function definitionOf(scene: Scene): Definition {
  return JSON.parse(scene.position.definition) as Definition;
}

export function freshState(scene: Scene, mode: Mode): State {
  return { scene, mode, played: [], isHidden: false, way: null, keepsHexagons: false };
}

export function hasHexagons({ scene, keepsHexagons }: State): boolean {
  return (
    (keepsHexagons && scene.rows.length === scene.cols && scene.cols % 2 === 1) || definitionOf(scene).rule === "hex"
  );
}

/** The presses that take these back. */
export function reversed(presses: Press[]): Press[] {
  return presses.map(([button, steps]) => [button, -steps]);
}
