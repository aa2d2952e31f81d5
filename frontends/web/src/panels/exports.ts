/** Files for the programs. */

import type { App } from "../app";
import type { Engine } from "../engine/client";
import { amount, capital } from "../words";
import { element, make, onClick, show } from "./dom";
import { isAnswerHidden } from "./marks";
import { newSeed } from "./play";

function save(app: App, name: string, type: string, text: (engine: Engine) => Promise<string> | string): Promise<void> {
  return app.runJob(`making ${name}`, async (engine) => {
    const href = URL.createObjectURL(new Blob([await text(engine)], { type }));
    Object.assign(make("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

/** What the page shows: no presses while the answer is hidden or unknown. */
function picture(app: App, engine: Engine): Promise<string> {
  const { scene } = app.doc;
  const { position } = scene;
  const answer = isAnswerHidden(app) ? null : app.result.answer;
  const title = position.label || "Board";
  if (answer?.status !== "solved" || scene.isOrdered)
    return engine.ask("picture", { position, heading: title, presses: answer ? null : [] });
  const claim = capital(`${answer.isProved ? "" : "at most "}${amount(scene, answer.count)}`);
  return engine.ask("picture", {
    position,
    heading: position.label ? `${title}: ${claim}` : claim,
    presses: answer.presses,
  });
}

function pack(app: App, engine: Engine): Promise<string> {
  const number = (id: string): number => element<HTMLInputElement>(id).valueAsNumber;
  const between: [number, number] = [number("pack-least"), number("pack-most")];
  const options = {
    levels: number("pack-levels"),
    moves: { between },
    unique: element<HTMLInputElement>("pack-unique").checked && !app.doc.scene.isOrdered,
  };
  return engine.ask("pack", { position: app.doc.scene.position, seed: newSeed(), options });
}

export function addExports(app: App): void {
  onClick("save-board", () => save(app, "board.txt", "text/plain", () => `${app.doc.scene.rows.join("\n")}\n`));
  onClick("save-definition", () =>
    save(app, "puzzle.toml", "application/toml", (engine) =>
      engine.ask("definition", { position: app.doc.scene.position }),
    ),
  );
  onClick("save-picture", () => save(app, "board.svg", "image/svg+xml", (engine) => picture(app, engine)));
  element("pack").addEventListener("submit", (event) => {
    event.preventDefault();
    void save(app, "levels.jsonl", "application/jsonl", (engine) => pack(app, engine));
  });
  app.addPanel(() => show("pack-unique-field", !app.doc.scene.isOrdered));
}
