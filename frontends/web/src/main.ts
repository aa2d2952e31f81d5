import { App } from "./app";
import { Engine } from "./engine/client";
import { compile } from "./engine/module";
import { addAnswer } from "./panels/answer";
import { addBoard } from "./panels/board";
import { addButtons } from "./panels/buttons";
import { addDesign } from "./panels/design";
import { element } from "./panels/dom";
import { addExports } from "./panels/exports";
import { addFrame } from "./panels/frame";
import { addPaste } from "./panels/paste";
import { addPlay } from "./panels/play";

async function start(): Promise<void> {
  const compiled = await compile();
  const engine = new Engine(compiled);
  const toys = await engine.ask("toys", {});
  if (!toys[0]) throw new Error("there are no puzzles");
  const app = new App(compiled, engine, toys, toys[0].scene);
  for (const add of [addFrame, addBoard, addButtons, addAnswer, addPlay, addDesign, addPaste, addExports]) add(app);
  addEventListener("hashchange", () => app.visit(location.hash, "visit"));
  app.visit(location.hash, "view");
  app.act(() => document.body.classList.remove("loading"));
}

start().catch((error: Error) => {
  element("starting").textContent =
    `The page cannot start. It needs a browser from 2023 or later, with WebAssembly and its vector instructions (${error.message}).`;
});
