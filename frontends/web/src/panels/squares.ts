/** How each square looks, and what a screen reader says of it. */

import type { App } from "../app";
import { badge, pressWords, shownPresses } from "./marks";

export interface Look {
  classes: string;
  text: string;
  badge: string;
  words: string;
}

/** The colours of toys whose symbols name them, as numbers of the style sheet's. */
const OWN_COLOURS: Record<string, (number | string)[]> = { BC: ["white", "black"], RGBP: [4, 3, 2, 5] };

export function looks(app: App): Look[] {
  const { scene, mode } = app.state;
  const { answer } = app.search;
  const [holes, locked, presses] = [new Set(scene.holes), new Set(scene.locked), new Map(shownPresses(app))];
  const isGoalShown = mode === "design" && app.tool === "goal";
  const isTeaching = mode === "design" && app.tool === "button";
  const impossible = answer?.status === "impossible" && mode !== "design" ? answer : null;
  const weights = app.drawn === "repair" ? undefined : impossible?.reasons[app.drawn]?.weights;
  const repaired = app.drawn === "repair" ? impossible?.repaired.position.board : undefined;
  const palette = OWN_COLOURS[scene.symbols.join("")];

  return scene.position.board.map((own, index) => {
    const number = index + 1;
    if (holes.has(number)) return { classes: "hole", text: "", badge: "", words: "hole" };
    const goal = Array.isArray(scene.goal) ? (scene.goal[index] ?? null) : scene.goal === "uniform" ? 0 : scene.goal;
    const colour = isTeaching ? null : isGoalShown ? goal : own;
    const text = colour === null ? (isGoalShown ? "?" : "") : (scene.symbols[colour] ?? "");
    const look = {
      classes: colour === null ? "blank" : `colour-${palette?.[colour] ?? colour}`,
      text,
      badge: "",
      words: isGoalShown ? `goal ${colour === null ? "any colour" : text}` : text || "not turned",
    };
    const mark = (name: string, words: string, badge = ""): void => {
      look.classes += ` ${name}`;
      look.words += `, ${words}`;
      look.badge = badge || look.badge;
    };
    const [steps, weight, turned, mended] = [
      presses.get(number),
      weights?.[index],
      app.chosen?.effect[index],
      repaired?.[index],
    ];
    if (scene.onSquares && steps) mark("press", pressWords(steps), badge(steps));
    if (scene.onSquares && locked.has(number)) mark("locked", "locked");
    if (weight)
      mark(
        "striped",
        `marked${scene.symbols.length > 2 ? ` ${weight}` : ""}`,
        scene.symbols.length > 2 ? String(weight) : "",
      );
    if (mended !== undefined && mended !== own)
      mark("striped", `change to ${scene.symbols[mended]}`, `→${scene.symbols[mended]}`);
    if (turned && isTeaching)
      Object.assign(look, { classes: "colour-1", text: `+${turned}`, words: `turned by ${turned}` });
    else if (turned) look.classes += " reached";
    if (scene.onSquares && isTeaching && app.chosen?.button === number) mark("chosen", "the chosen button");
    return look;
  });
}
