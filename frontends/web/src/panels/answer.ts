/** The answer in words: the count and its proof, the other solutions, or why there is none. */

import type { App } from "../app";
import type { Impossible, Solved } from "../engine/protocol";
import { definitionOf } from "../state";
import { counted, element, enable, onChange, onClick, patient, setOptions, setText, show } from "./dom";
import { amount, badge, buttonName, capital, isAnswerHidden, pressWords, shownPresses, squareName } from "./marks";

/** An old answer stays for so long, so that a quick new one does not make the card flicker. */
const PATIENCE_MS = 150;
/** So many of a repair's squares are named. */
const MAX_NAMED = 8;

function solvedWords(app: App, { count, atLeast, isProved }: Solved): [string, string] {
  const { scene, played, mode } = app.state;
  if (scene.isSolved) {
    return played.length > 0
      ? ["Solved", `You made ${counted(played.length, "press", "presses")}.`]
      : ["0 moves", "This board is solved already."];
  }
  if (isAnswerHidden(app)) {
    const [hint] = shownPresses(app);
    const words = hint ? `${capital(buttonName(scene, hint[0]))}: ${pressWords(hint[1])}.` : "The answer is hidden.";
    return [`${counted(played.length, "press", "presses")} made`, words];
  }
  const where =
    mode === "design" ? "" : ` Press the ${scene.onSquares ? "circled squares" : "marked buttons"}, in any order.`;
  const heading = `${amount(scene, count)}${played.length > 0 ? " to go" : ""}`;
  if (isProved)
    return [capital(heading), `Proved: no solution is ${definitionOf(scene).costs ? "cheaper" : "shorter"}.${where}`];
  return [`At most ${heading}`, `Not proved. The minimum is between ${atLeast} and ${count}.${where}`];
}

function drawImpossible(app: App, answer: Impossible): void {
  const { symbols } = app.state.scene;
  const goals = answer.reasons.map(({ goal }, index): [string, string] => [
    String(index),
    goal === null || answer.reasons.length === 1 ? "the reason" : `why not all ${symbols[goal]}`,
  ]);
  const claim = answer.isProved ? "" : ` That is the fewest found; it takes at least ${answer.atLeast}.`;
  setOptions("drawn", [...goals, ["repair", "the repair"]], String(app.drawn));
  setText(
    "repair-words",
    `Check that the board matches your game. Changing ${counted(answer.changed.length, "square")} makes it solvable${answer.isProved && answer.changed.length > 1 ? ", and no fewer will do" : ""}.${claim}`,
  );
}

function drawWays(app: App, isShown: boolean): void {
  const { ways, work } = app.search;
  const known = isShown && ways !== "unknown" ? ways : null;
  const total = known && BigInt(known.ways);
  const place = known?.index == null ? "One" : `Solution ${known.index + 1}`;
  const figure = known && known.ways.length > 15 ? `over 10^${known.ways.length - 1}` : total?.toLocaleString("en");
  const words = total === 1n ? "This is the only shortest solution." : `${place} of ${figure} shortest`;
  setText("ways-words", known ? words : "");
  show("ways-steps", Boolean(known && known.listed > 1));
  show("count-ways", isShown && ways === "unknown" && work === null);
}

function draw(app: App): void {
  const { answer, work, error } = app.search;
  const isOpen = !isAnswerHidden(app) && app.state.mode !== "design";
  const solved = answer?.status === "solved" && !app.state.scene.isSolved ? answer : null;
  const reason = answer?.status === "impossible" ? answer.reasons[app.drawn === "repair" ? 0 : app.drawn]?.words : "";
  const waiting: [string, string] = [work ? "Solving…" : "No answer yet", ""];
  const [heading, words] =
    answer?.status === "solved"
      ? solvedWords(app, answer)
      : answer
        ? ["Impossible", (isOpen && reason) || "No presses solve this board."]
        : waiting;
  setText("count", heading);
  setText("claim", words);
  setText("search-error", error ? `${capital(error)}.` : "");
  show("impossible", isOpen && answer?.status === "impossible");
  if (answer?.status === "impossible") drawImpossible(app, answer);
  drawWays(app, isOpen && Boolean(solved?.isProved));
  show("list", isOpen && solved !== null);
  setText(
    "moves",
    solved?.presses.map(([button, steps]) => `${button * Math.sign(steps)}${badge(Math.abs(steps))}`).join(" ") ?? "",
  );
  show("searching", work !== null);
  setText("searching-words", work === "counting" ? "Counting the solutions…" : "Searching…");
  show("go-on", work === null && !answer?.isProved);
  show("walk", app.state.mode !== "design");
  show("hint", isAnswerHidden(app));
  show("step", !isAnswerHidden(app));
  for (const id of ["hint", "step"]) enable(id, solved !== null);
}

/** Makes the first press of the solution. */
function step(app: App): void {
  app.act(async () => {
    const { answer } = app.search;
    const [press] = answer?.status === "solved" ? answer.presses : [];
    const isWhole = definitionOf(app.state.scene).turns === "any";
    if (press) await app.press([press[0], isWhole ? press[1] : Math.sign(press[1])]);
  });
}

function turnPage(app: App, by: number): void {
  const { ways } = app.search;
  if (ways && ways !== "unknown")
    app.view({ way: ways.index === null ? 0 : (ways.index + by + ways.listed) % ways.listed });
}

export function addAnswer(app: App): void {
  onClick("stop", () => app.search.stop());
  onClick("go-on", () => app.search.solve());
  onClick("count-ways", () => app.search.count(null));
  onClick("next-way", () => turnPage(app, 1));
  onClick("previous-way", () => turnPage(app, -1));
  onClick("step", () => step(app));
  onClick("hint", () => app.act(() => void (app.hasHint = true)));
  onChange("drawn", ({ value }) => app.act(() => void (app.drawn = value === "repair" ? value : Number(value))));
  onClick("repair", () =>
    app.act(() => {
      const { answer } = app.search;
      if (answer?.status !== "impossible") return;
      const places = answer.changed.slice(0, MAX_NAMED).map((square) => squareName(answer.repaired, square));
      app.open(answer.repaired);
      app.say(false, `Changed: ${places.join("; ")}${answer.changed.length > MAX_NAMED ? "; and more" : ""}.`);
    }),
  );

  const isAboutToChange = (): boolean => app.search.work !== null && (app.search.answer?.isProved ?? true);
  app.addPanel(() => (element("answer").ariaBusy = String(isAboutToChange())));
  app.addPanel(patient(PATIENCE_MS, isAboutToChange, () => draw(app)));
}
