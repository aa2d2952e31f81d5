/** The controls that change the puzzle itself. */

import type { App, Tool } from "../app";
import type { Edit } from "../engine/protocol";
import { definitionOf, type State } from "../state";
import { element, onChange, onClick, setOptions, setRadio, show } from "./dom";

const RULES: [string, string][] = [
  ["plus", "Itself and its 4 sides"],
  ["diagonal", "Itself and its 4 corners"],
  ["block", "Itself and all 8 around it"],
  ["ring", "The 8 around it, not itself"],
  ["knight", "Itself and a knight's moves"],
  ["row-column", "Its row and its column"],
  ["lines", "A whole row or column"],
  ["hex", "Itself and its 6 on a hexagon"],
  ["moves", "What I show for each button"],
];

type Amount = "rows" | "cols" | "colours";

function amountOf({ scene }: State, amount: Amount): number {
  return { rows: scene.rows.length, cols: scene.cols, colours: scene.symbols.length }[amount];
}

/** A hexagon is as wide as it is high, and grows by two. */
function editFor(state: State, amount: Amount, wanted: number): Edit {
  if (amount === "colours") return { colours: wanted };
  if (state.keepsHexagons) throw new Error("a hexagon with its own buttons keeps its size; choose a rule first");
  if (definitionOf(state.scene).rule !== "hex")
    return { size: amount === "rows" ? [wanted, state.scene.cols] : [state.scene.rows.length, wanted] };
  const size = wanted % 2 === 1 ? wanted : wanted + Math.sign(wanted - state.scene.cols);
  return { size: [size, size] };
}

function addStepper(app: App, amount: Amount): void {
  const input = element<HTMLInputElement>(amount);
  onClick(`fewer-${amount}`, () => app.edit((state) => editFor(state, amount, amountOf(state, amount) - 1)));
  onClick(`more-${amount}`, () => app.edit((state) => editFor(state, amount, amountOf(state, amount) + 1)));
  let isBeingTyped = false;
  input.addEventListener("input", () => (isBeingTyped = true));
  onChange(amount, ({ valueAsNumber: wanted }) => {
    isBeingTyped = false;
    if (Number.isInteger(wanted) && wanted >= 0 && wanted < 1e9) app.edit((state) => editFor(state, amount, wanted));
    else app.say(true, "That needs a whole number.");
  });
  app.addPanel(() => isBeingTyped || (input.value = String(amountOf(app.state, amount))));
}

function useTool(app: App, tool: Tool): void {
  app.act(() => void ([app.tool, app.chosen] = [tool, null]));
}

export function addDesign(app: App): void {
  for (const amount of ["rows", "cols", "colours"] as const) addStepper(app, amount);
  // Arrow keys only pass through rules. A rule that was pointed at is the one to start own buttons from.
  let isPassing = false;
  for (const type of ["keydown", "pointerdown"])
    element("rule").addEventListener(type, () => (isPassing = type === "keydown"));
  onChange("rule", ({ value }) => {
    if (value === "moves" && !isPassing) app.act(() => app.series.end());
    app.edit({ rule: value });
    if (value === "moves") useTool(app, "button");
  });
  onChange("goal", ({ value }) => {
    app.edit(value === "picture" ? "goalPicture" : { goalColour: value === "uniform" ? null : Number(value) });
    if (value === "picture") useTool(app, "goal");
  });
  onChange("wrap", ({ checked }) => app.edit({ wrap: checked }));
  onChange("fit", ({ checked }) => app.edit({ fit: checked }));
  onChange("turns", ({ value }) => app.edit({ turns: value }));
  onChange("tools", ({ value }) => useTool(app, value as Tool));
  onClick("button-done", () => app.act(() => app.choose(null)));
  onClick("copy-button", () => app.chosen && app.edit({ copy: app.chosen.button }));
  onClick("remove-button", () => app.chosen && app.edit({ removeButton: app.chosen.button }));
  onClick("add-button", () => app.edit("addButton"));
  onClick("no-buttons", () => app.edit("noButtons"));

  app.addPanel(() => {
    const { scene, mode } = app.state;
    show("design", mode === "design");
    show("tools", mode === "design");
    show("teaching", mode === "design" && app.tool === "button");
    if (mode !== "design") return;
    const { rule, offsets, wrap, fit, turns } = definitionOf(scene);
    const own: [string, string][] = offsets ? [["offsets", "The same shape everywhere"]] : [];
    setOptions("rule", [...own, ...RULES], rule ?? (offsets ? "offsets" : "moves"));
    const colours = scene.symbols.map((symbol, colour): [string, string] => [String(colour), `All ${symbol}`]);
    setOptions(
      "goal",
      [...colours, ["uniform", "Any one colour"], ["picture", "A picture"]],
      Array.isArray(scene.goal) ? "picture" : String(scene.goal),
    );
    const isGrid = Boolean(offsets ?? rule) && rule !== "lines";
    show("wrap-field", isGrid && rule !== "hex");
    show("fit-field", isGrid);
    element<HTMLInputElement>("wrap").checked = Boolean(wrap);
    element<HTMLInputElement>("fit").checked = Boolean(fit);
    element<HTMLSelectElement>("turns").value = turns ?? "forward";
    setRadio("tools", app.tool);
    show("button-done", app.chosen !== null);
    show("copy-button", app.chosen !== null && scene.onSquares);
    show("remove-button", app.chosen !== null && !scene.onSquares);
    show("add-button", !scene.onSquares);
    show("no-buttons", app.chosen === null && scene.onSquares);
  });
}
