/** The board: its elements, the pointer and the keys. */

import type { App } from "../app";
import { hasHexagons } from "../state";
import { element, make, makeBadge, onChange, patient, show } from "./dom";
import { paintLike, useSquare } from "./pointing";
import { looks } from "./squares";

/** A board with more squares across can be zoomed. */
const MAX_UNZOOMED = 11;
/** A new board waits so long for its answer, which saves drawing it twice. */
const PATIENCE_MS = 25;
const ARROWS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

class Board {
  private readonly root = element("board");
  /** By index. The squares outside a hexagon have none. */
  private cells: (HTMLElement | undefined)[] = [];
  private drawn: string[] = [];
  private shape = "";
  private focused = 0;
  /** The first and the last square of the stroke that is being painted. */
  private stroke: [number, number] | null = null;
  private wasStroke = false;

  constructor(private readonly app: App) {
    this.root.addEventListener("pointerdown", (event) => this.beginStroke(event));
    this.root.addEventListener("pointerover", (event) => this.goOnWithStroke(event));
    this.root.addEventListener("click", (event) => this.click(event));
    this.root.addEventListener("keydown", (event) => this.key(event));
    // A container query would do, but lays out every square again whenever one changes.
    const fit = ([frame]: ResizeObserverEntry[]): void =>
      this.root.style.setProperty("--width", `${frame?.contentRect.width}px`);
    new ResizeObserver(fit).observe(element("width"));
    onChange("zoom", ({ checked }) => this.root.classList.toggle("zoomed", checked));
  }

  draw(): void {
    const { scene, mode } = this.app.state;
    const shape = [scene.rows.length, scene.cols, hasHexagons(this.app.state)] as const;
    if (shape.join() !== this.shape) this.build(...shape);
    this.root.dataset.mode = mode === "design" ? this.app.tool : mode;
    this.root.classList.toggle(
      "words",
      scene.symbols.some((symbol) => symbol.length > 2),
    );
    looks(this.app).forEach((look, index) => {
      const [cell, key] = [this.cells[index], Object.values(look).join("\n")];
      if (!cell || this.drawn[index] === key) return;
      this.drawn[index] = key;
      cell.className = `cell ${look.classes}`;
      cell.ariaLabel = `Row ${Math.floor(index / scene.cols) + 1}, column ${(index % scene.cols) + 1}: ${look.words}`;
      const [face, badge] = cell.children;
      if (face && face.textContent !== look.text) face.textContent = look.text;
      badge?.remove();
      if (look.badge) cell.append(makeBadge(look.badge));
    });
  }

  private build(rows: number, cols: number, isHexagon: boolean): void {
    const hadFocus = this.root.contains(document.activeElement);
    [this.cells, this.drawn, this.shape] = [[], [], [rows, cols, isHexagon].join()];
    const lines = Array.from({ length: rows }, (_, row) => {
      const line = Object.assign(make("div", "row"), { role: "row" });
      for (let col = 0; col < cols; col++) {
        if (isHexagon && Math.abs(row - col) > rows / 2) continue;
        const cell = Object.assign(make("div"), { role: "gridcell", tabIndex: -1 });
        cell.append(make("span", "face"));
        cell.dataset.square = String(row * cols + col + 1);
        line.append((this.cells[row * cols + col] = cell));
      }
      return line;
    });
    this.root.replaceChildren(...lines);
    this.root.classList.toggle("hexagon", isHexagon);
    this.root.classList.toggle("dense", Math.max(rows, cols) > MAX_UNZOOMED);
    this.root.classList.toggle("large", Math.max(rows, cols) > 2 * MAX_UNZOOMED);
    this.root.style.setProperty("--cols", String(cols));
    this.root.style.setProperty("--rows", String(rows));
    show("zoom-field", Math.max(rows, cols) > MAX_UNZOOMED);
    this.moveFocus(0, hadFocus);
  }

  /** One square at a time is a stop for the Tab key. */
  private moveFocus(index: number, takesFocus = true): void {
    const cell = this.cells[index];
    if (!cell) return;
    this.cells[this.focused]?.setAttribute("tabindex", "-1");
    [this.focused, cell.tabIndex] = [index, 0];
    if (takesFocus) cell.focus();
  }

  private squareAt({ target }: Event): number {
    return Number((target as HTMLElement).closest<HTMLElement>(".cell")?.dataset.square ?? 0);
  }

  /** A finger scrolls instead, so its taps come as clicks. */
  private beginStroke(event: PointerEvent): void {
    const square = this.squareAt(event);
    this.wasStroke = this.app.state.mode === "paint" && event.pointerType === "mouse" && event.button === 0;
    this.stroke = this.wasStroke && square && !this.app.state.scene.holes.includes(square) ? [square, square] : null;
    if (this.stroke) useSquare(this.app, square, event.shiftKey);
  }

  private goOnWithStroke(event: PointerEvent): void {
    const square = this.squareAt(event);
    if (event.buttons !== 1) this.stroke = null;
    if (!this.stroke || !square || square === this.stroke[1]) return;
    this.stroke[1] = square;
    paintLike(this.app, square, this.stroke[0], "merge");
  }

  private click(event: MouseEvent): void {
    const [square, isDone] = [this.squareAt(event), this.wasStroke];
    [this.stroke, this.wasStroke] = [null, false];
    if (!square) return;
    this.moveFocus(square - 1);
    if (!isDone) useSquare(this.app, square, event.shiftKey);
  }

  private key(event: KeyboardEvent): void {
    const { scene, mode } = this.app.state;
    const [index, arrow] = [this.squareAt(event) - 1, ARROWS[event.key]];
    const [row, col] = [Math.floor(index / scene.cols), index % scene.cols];
    const exact = scene.symbols.indexOf(event.key);
    const colour = exact >= 0 ? exact : scene.symbols.indexOf(event.key.toUpperCase());
    const inRow = (): number[] =>
      [...Array(scene.cols).keys()].map((col) => row * scene.cols + col).filter((own) => this.cells[own]);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) {
      const [down, right] = arrow;
      const next = index + down * scene.cols + right;
      // At a hexagon's edge, the square above or below lies one column over.
      if (col + right >= 0 && col + right < scene.cols) this.moveFocus(this.cells[next] || right ? next : next + down);
    } else if (event.key === "Home" || event.key === "End") {
      this.moveFocus(inRow().at(event.key === "Home" ? 0 : -1) ?? index);
    } else if (event.key === "Enter" || event.key === " ") {
      useSquare(this.app, index + 1, event.shiftKey);
    } else if (mode === "paint" && colour >= 0) {
      if (!scene.holes.includes(index + 1)) this.app.edit({ paint: [index + 1, colour] });
      this.moveFocus(this.cells.findIndex((cell, own) => cell && own > index && !scene.holes.includes(own + 1)));
    } else return;
    event.preventDefault();
  }
}

export function addBoard(app: App): void {
  const board = new Board(app);
  app.addPanel(
    patient(
      PATIENCE_MS,
      () => app.search.work !== null && app.search.answer === null,
      () => board.draw(),
    ),
  );
}
