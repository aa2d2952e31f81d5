/** The controls for playing, and new boards. */

import type { App } from "../app";
import type { Difficulty } from "../engine/protocol";
import { definitionOf } from "../state";
import { element, enable, onChange, onClick, show } from "./dom";

export function newSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

function newBoard(app: App, moves: Difficulty): Promise<void> {
  const { position } = app.state.scene;
  return app.runJob("Making a board", async (engine) => {
    const scene = await engine.ask("level", { position, seed: newSeed(), moves });
    app.actOnSamePuzzle(position, () => app.open(scene, { mode: "play", isHidden: true }));
  });
}

export function addPlay(app: App): void {
  onClick("restart", () => app.restart());
  onChange("shows-answer", ({ checked }) => app.view({ isHidden: !checked }));
  onChange("backwards", ({ checked }) => (app.isBackwards = checked));
  onClick("new-hardest", () => newBoard(app, "hardest"));
  onClick("new-any", () => newBoard(app, "any"));
  element("new-board").addEventListener("submit", (event) => {
    const moves = element<HTMLInputElement>("difficulty").valueAsNumber;
    event.preventDefault();
    void newBoard(app, { between: [moves, moves] });
  });

  app.addPanel(() => {
    const { scene, mode, played, isHidden } = app.state;
    for (const id of ["restart", "shows-answer-field"]) show(id, mode === "play");
    show("backwards-field", mode === "play" && definitionOf(scene).turns !== undefined);
    enable("restart", played.length > 0);
    element<HTMLInputElement>("shows-answer").checked = !isHidden;
  });
}
