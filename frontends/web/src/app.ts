/** The page's state, and every way to change it. The panels draw it, and call these. */

import { stateAt } from "./address";
import { Engine, Stopped } from "./engine/client";
import type { Edit, Position, Press, Scene, Toy } from "./engine/protocol";
import { History, type Keeping } from "./history";
import { Search } from "./search";
import { Series } from "./series";
import { definitionOf, freshState, hasHexagons, reversed, type State } from "./state";

/** What pointing at the board does in the mode `design`. */
export type Tool = "hole" | "lock" | "goal" | "button";

export interface Notice {
  isError: boolean;
  lines: string[];
}

export class App {
  readonly search: Search;
  readonly history: History;
  readonly series = new Series();
  notice: Notice | null = null;
  /** What the engine for long jobs is doing. */
  job: string | null = null;
  tool: Tool = "hole";
  /** The button that is being taught or pointed at, and its steps on each square. */
  chosen: { button: number; effect: number[] } | null = null;
  hasHint = false;
  /** Which of the reasons for an impossible board is drawn; or else the repair. */
  drawn: number | "repair" = 0;
  isBackwards = false;
  /** Rises whenever another board is opened. */
  opened = 0;

  private readonly jobs: Engine;
  private readonly panels: (() => void)[] = [];
  private queue: Promise<void> = Promise.resolve();

  /** `engine` is for what takes no time, so that it never waits for a search. */
  constructor(
    compiled: WebAssembly.Module,
    readonly engine: Engine,
    readonly toys: Toy[],
    first: Scene,
  ) {
    this.search = new Search(new Engine(compiled), () => {
      this.keepWay();
      this.draw();
    });
    this.jobs = new Engine(compiled);
    this.history = new History(freshState(first, "paint"));
  }

  get state(): State {
    return this.history.present;
  }

  /** The well-known puzzle that is on the page, if it is one. */
  get toy(): Toy | undefined {
    return this.toys.find(({ scene }) => scene.position.definition === this.state.scene.position.definition);
  }

  addPanel(draw: () => void): void {
    this.panels.push(draw);
  }

  draw(): void {
    for (const draw of this.panels) draw();
  }

  /** Changes wait for each other, so that each starts from the state that the last has left. */
  act(change: () => Promise<void> | void, failure = "That cannot be done"): void {
    this.queue = this.queue.then(change).then(
      () => this.draw(),
      (error: Error) => this.say(true, `${failure}: ${error.message}.`),
    );
  }

  /** For the result of a long job, which is dropped if the user has gone on to another puzzle. */
  actOnSamePuzzle({ definition }: Position, change: () => void): void {
    this.act(() => (definition === this.state.scene.position.definition ? change() : undefined));
  }

  say(isError: boolean, ...lines: string[]): void {
    this.notice = lines.length > 0 ? { isError, lines } : null;
    this.draw();
  }

  /** `since` are the presses that lead to the new board, if any do. */
  set(state: State, keeping: Keeping = "step", since: Press[] | null = null): void {
    this.history.keep(state, keeping);
    this.arrive(since);
  }

  view(change: Partial<State>): void {
    this.act(() => {
      this.chosen = change.mode ? null : this.chosen;
      this.set({ ...this.state, ...change }, "view");
    });
  }

  /** Takes another board, which may have another puzzle. */
  open(scene: Scene, change: Partial<State> = {}): void {
    const keepsHexagons =
      this.state.keepsHexagons && scene.position.definition === this.state.scene.position.definition;
    this.chosen = null;
    this.opened++;
    this.set({ ...freshState(scene, this.state.mode), keepsHexagons, ...change });
  }

  visit(address: string, keeping: Keeping): void {
    this.act(async () => {
      this.history.isAddressForeign = address.length > 1;
      this.search.follow(this.state.scene.position, this.state.way, null);
      if (address.length <= 1) return this.set(this.state, "view");
      const { state, remarks } = await stateAt(address, this.engine);
      [this.history.isAddressForeign, this.chosen] = [false, null];
      this.set(state, keeping);
      this.say(false, ...remarks.map((remark) => `In this link, ${remark}.`));
    }, "This link cannot be opened");
  }

  /** A function gives the edit once the state that it applies to is there. */
  edit(wanted: Edit | ((state: State) => Edit), keeping: Keeping = "step"): void {
    this.act(async () => {
      const before = this.state;
      const edit = typeof wanted === "function" ? wanted(before) : wanted;
      const plan = this.series.plan(before, edit);
      let { scene } = plan.start;
      for (const own of plan.edits) scene = await this.engine.ask("edit", { position: scene.position, edit: own });
      this.series.keep(edit, plan, scene);
      const keepsHexagons =
        hasHexagons(plan.start) &&
        !definitionOf(scene).rule &&
        scene.cols === plan.start.scene.cols &&
        scene.rows.length === scene.cols;
      const isTeaching = typeof edit === "object" && "mark" in edit;
      const button =
        edit === "addButton" || edit === "noButtons" ? scene.buttons : isTeaching ? this.chosen?.button : null;
      this.set({ ...before, scene, played: [], way: null, keepsHexagons }, keeping);
      await this.choose(button ?? null);
    });
  }

  async choose(button: number | null): Promise<void> {
    const { position } = this.state.scene;
    this.chosen = button === null ? null : { button, effect: await this.engine.ask("effect", { position, button }) };
  }

  async press(press: Press): Promise<void> {
    const before = this.state;
    const scene = await this.engine.ask("press", { position: before.scene.position, presses: [press] });
    this.set({ ...before, scene, mode: "play", played: [...before.played, press], way: null }, "step", [press]);
  }

  restart(): void {
    this.act(async () => this.set(await this.takeBack(this.state.played.length), "step", reversed(this.state.played)));
  }

  undo(): void {
    this.act(async () => {
      const { played } = this.state;
      this.history.undo(!this.history.canUndo && played.length > 0 ? await this.takeBack(1) : undefined);
      this.chosen = null;
      this.arrive(reversed(played.slice(this.state.played.length)));
    });
  }

  redo(): void {
    this.act(() => {
      const { played } = this.state;
      this.history.redo();
      this.chosen = null;
      this.arrive(this.state.played.slice(played.length));
    });
  }

  /** Work that may be long, on a worker of its own. A later job ends an earlier one. */
  async runJob(name: string, work: (engine: Engine) => Promise<void>): Promise<void> {
    this.jobs.stop();
    this.job = name;
    this.say(false);
    try {
      await work(this.jobs);
    } catch (error) {
      if (error instanceof Stopped) return;
      this.notice = { isError: true, lines: [`${name} has failed: ${(error as Error).message}.`] };
    }
    this.job = null;
    this.draw();
  }

  stopJob(): void {
    this.jobs.stop();
    this.job = null;
    this.draw();
  }

  private async takeBack(count: number): Promise<State> {
    const { scene, played } = this.state;
    const kept = played.length - count;
    const earlier = await this.engine.ask("press", { position: scene.position, presses: reversed(played.slice(kept)) });
    return { ...this.state, scene: earlier, played: played.slice(0, kept), way: null };
  }

  /** Puts the shown solution in the link once presses are made, since a fresh search might pick another. */
  private keepWay(): void {
    const { ways } = this.search;
    const isOneOfMany = ways && ways !== "unknown" && ways.listed > 1 && ways.index !== null;
    if (isOneOfMany && this.state.way === null && this.state.played.length > 0)
      this.history.keep({ ...this.state, way: ways.index }, "view");
  }

  private arrive(since: Press[] | null): void {
    [this.notice, this.hasHint, this.drawn] = [null, false, 0];
    this.search.follow(this.state.scene.position, this.state.way, since?.length ? since : null);
  }
}
