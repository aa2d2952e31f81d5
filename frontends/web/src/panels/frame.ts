/** What stands around the board: the choice of puzzle, the modes, undo and redo, and messages. */

import { addressOf } from "../address";
import type { App, Tool } from "../app";
import { definitionOf, MODES } from "../state";
import { element, enable, make, onChange, onClick, setOptions, setRadio, setText, show } from "./dom";
import { buttonName } from "./marks";

const MAX_LINE_CHARS = 600;
const MAX_GOAL_SIDES = 20;
const TOOL_ADVICE: Record<Tool, string> = {
  hole: "Choose a square to take it away, or to bring it back.",
  lock: "Choose a button to lock it, or to free it.",
  goal: "This is the goal. Choose a square to change it; ? takes any colour.",
  button: "Choose a button, to show what it does.",
};

function advice({ state: { mode, scene }, tool, chosen }: App): string {
  if (mode === "paint") return "Set the squares to match your game. Its size and rule are under Design.";
  if (mode === "play") return `Press ${scene.onSquares ? "a square" : "a button below the board"}, as in your game.`;
  if (tool === "button" && chosen)
    return `Mark each square that ${scene.onSquares ? "the button at " : ""}${buttonName(scene, chosen.button)} turns.`;
  return TOOL_ADVICE[tool];
}

function goalWords({ state: { scene } }: App): string {
  if (scene.goal === "uniform") return "Goal: all in any one colour";
  if (!Array.isArray(scene.goal)) return `Goal: all ${scene.symbols[scene.goal]}`;
  return scene.rows.length + scene.cols > MAX_GOAL_SIDES ? "Goal: the picture under Design" : "Goal: this picture";
}

/** A small goal, as the definition writes it. */
function goalPicture({ state: { scene } }: App): string {
  const { goal } = definitionOf(scene);
  return Array.isArray(goal) && scene.rows.length + scene.cols <= MAX_GOAL_SIDES ? goal.join("\n") : "";
}

function drawNotice({ notice }: App): void {
  const lines =
    notice?.lines.map((line) => (line.length > MAX_LINE_CHARS ? `${line.slice(0, MAX_LINE_CHARS)}…` : line)) ?? [];
  if (element("notice-words").textContent !== lines.join(""))
    element("notice-words").replaceChildren(...lines.map((line) => make("p", "", line)));
  element("notice").classList.toggle("error", Boolean(notice?.isError));
  show("notice", notice !== null);
}

async function copyLink(app: App): Promise<void> {
  const link = new URL(addressOf(app.state), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    app.say(false, "The link is copied. It restores this puzzle and board.");
  } catch {
    app.say(true, "The browser does not let the page copy. The link is in the address bar.");
  }
}

function shortcut(app: App, event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (key === "escape")
    return app.act(() => {
      app.chosen = null;
      app.notice = null;
    });
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  if ((event.target as HTMLElement).matches("textarea, input[type=text], input[type=number]")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) app.redo();
  else app.undo();
}

export function addFrame(app: App): void {
  onChange("toy", ({ value }) => {
    const toy = app.toys[Number(value)];
    if (toy) app.act(() => app.open(toy.scene));
  });
  onChange("modes", ({ value }) => app.view({ mode: MODES.find((mode) => mode === value) ?? "paint" }));
  onClick("undo", () => app.undo());
  onClick("redo", () => app.redo());
  onClick("clear", () => app.edit("clear"));
  onClick("copy-link", () => copyLink(app));
  onClick("dismiss", () => app.say(false));
  onClick("stop-job", () => app.stopJob());
  addEventListener("keydown", (event) => shortcut(app, event));

  // On a phone, the controls that open a board are far below it.
  let opened = app.opened;
  app.addPanel(() => {
    if (opened !== app.opened) element("frame").scrollIntoView({ block: "nearest" });
    opened = app.opened;
  });
  app.addPanel(() => {
    const { scene, mode, played } = app.state;
    const toy = app.toy ? app.toys.indexOf(app.toy) : -1;
    const { name } = definitionOf(scene);
    const own: [string, string][] = toy < 0 ? [["-1", name === "puzzle" ? "Your puzzle" : name]] : [];
    setOptions(
      "toy",
      [...own, ...app.toys.map(({ title }, index): [string, string] => [String(index), title])],
      String(toy),
    );
    setRadio("modes", mode);
    setText("advice", advice(app));
    setText("goal-words", goalWords(app));
    setText("goal-picture", goalPicture(app));
    setText("about", app.toy?.about ?? "");
    setText("label", scene.position.label);
    enable("undo", app.history.canUndo || played.length > 0);
    enable("redo", app.history.canRedo);
    show("clear", mode === "paint");
    show("job", app.job !== null);
    setText("job-words", app.job ? `${app.job}…` : "");
    drawNotice(app);
  });
}
