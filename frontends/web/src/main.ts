import { App } from "./app";
import { Engine } from "./engine/client";
import { compile } from "./engine/compile";
import { presentVisit } from "./history";
import { addAnswer } from "./panels/answer";
import { addBoard } from "./panels/board";
import { addButtons } from "./panels/buttons";
import { addDesign } from "./panels/design";
import { element } from "./panels/dom";
import { addExports } from "./panels/exports";
import { addFrame } from "./panels/frame";
import { addKey } from "./panels/key";
import { addPaste } from "./panels/paste";
import { addPlay } from "./panels/play";
import { Toys } from "./toys";

const PANELS = [addFrame, addBoard, addButtons, addKey, addAnswer, addPlay, addDesign, addPaste, addExports];

async function start(): Promise<void> {
  const compiled = await compile();
  const engine = new Engine(compiled);
  const toys = new Toys(await engine.ask("toys", {}));
  if (!toys.all[0]) throw new Error("there are no puzzles");
  const app = new App(compiled, engine, toys, toys.all[0].scene);
  for (const add of PANELS) add(app);
  app.act(() => app.visit(presentVisit()));
  app.act(() => document.body.classList.remove("loading"));
}

start().catch((error: Error) => {
  element("starting").textContent =
    `The page cannot start. It needs a browser from 2023 or later, with WebAssembly and its vector instructions (${error.message}).`;
});
