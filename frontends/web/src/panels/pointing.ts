/** What pointing at a square or a button does, in each mode. */

import type { App } from "../app";
import type { Keeping } from "../history";
import { definitionOf } from "../state";

export function useButton(app: App, button: number, isBack: boolean): void {
  if (app.state.mode !== "design") {
    return app.act(async () => {
      const { scene } = app.state;
      if (scene.locked.includes(button)) throw new Error("this button is locked");
      if (!scene.free.includes(button)) throw new Error("there is no button here");
      await app.press([button, (isBack || app.isBackwards) && definitionOf(scene).turns ? -1 : 1]);
    });
  }
  if (app.tool === "lock") app.edit({ lock: button });
  if (app.tool === "button") app.act(() => app.choose(button));
}

export function useSquare(app: App, square: number, isBack: boolean): void {
  const { mode, scene } = app.state;
  if (mode === "design" && app.tool === "hole") return app.edit({ hole: square });
  if (scene.holes.includes(square)) return;
  if (mode === "paint") return paint(app, square, isBack);
  if (mode === "design" && app.tool === "goal") return app.edit({ goalSquare: square });
  if (mode === "design" && app.tool === "button" && app.chosen) return app.edit({ mark: [app.chosen.button, square] });
  if (scene.onSquares) return useButton(app, square, isBack);
  app.say(false, "This puzzle's buttons are below the board.");
}

/** Gives a square its next colour, or the one before. */
function paint(app: App, square: number, isBack: boolean): void {
  app.edit(({ scene }) => {
    const colours = scene.symbols.length;
    return { paint: [square, ((scene.position.board[square - 1] ?? 0) + (isBack ? colours - 1 : 1)) % colours] };
  });
}

/** Gives a square the colour of another, where a stroke has begun. */
export function paintLike(app: App, square: number, model: number, keeping: Keeping): void {
  if (app.state.scene.holes.includes(square)) return;
  app.edit(({ scene }) => ({ paint: [square, scene.position.board[model - 1] ?? 0] }), keeping);
}
