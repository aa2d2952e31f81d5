/** The buttons of a puzzle that does not have one on each square. */

import type { App } from "../app";
import { element, make, makeBadge, show } from "./dom";
import { badge, buttonName, capital, pressWords, shownPresses } from "./marks";
import { useButton } from "./pointing";

export function addButtons(app: App): void {
  const root = element("buttons");
  const numberAt = ({ target }: Event): number => Number((target as HTMLElement).closest("button")?.value ?? 0);
  const preview = (button: number): void => {
    if (app.state.mode !== "design") app.act(() => app.choose(button || null));
  };
  root.addEventListener("click", (event) => numberAt(event) && useButton(app, numberAt(event), event.shiftKey));
  for (const type of ["pointerover", "focusin"]) root.addEventListener(type, (event) => preview(numberAt(event)));
  for (const type of ["pointerleave", "focusout"]) root.addEventListener(type, () => preview(0));

  app.addPanel(() => {
    const { scene, mode } = app.state;
    const [count, presses, locked] = [
      scene.onSquares ? 0 : scene.buttons,
      new Map(shownPresses(app)),
      new Set(scene.locked),
    ];
    const names = app.toy?.buttonNames;
    show("buttons", count > 0);
    while (root.children.length > count) root.lastElementChild?.remove();
    while (root.children.length < count)
      root.append(Object.assign(make("button"), { value: root.children.length + 1 }));
    root.querySelectorAll("button").forEach((button, index) => {
      const [name, steps, isLocked] = [
        capital(names?.[index] ?? buttonName(scene, index + 1)),
        presses.get(index + 1),
        locked.has(index + 1),
      ];
      const isChosen = mode === "design" && app.chosen?.button === index + 1;
      const words = [name, steps && pressWords(steps), isLocked && "locked", isChosen && "chosen"]
        .filter(Boolean)
        .join(", ");
      if (button.ariaLabel === words) return;
      button.ariaLabel = words;
      button.className = [steps && "press", isLocked && "locked", isChosen && "chosen"].filter(Boolean).join(" ");
      button.replaceChildren(name.replace("Button ", ""), ...(steps ? [makeBadge(badge(steps) || "×1")] : []));
    });
  });
}
