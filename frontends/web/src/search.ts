/** Keeps the answer up with the board. A hard one is searched in ever longer rounds, which can be stopped. */

import { Stopped, type Engine } from "./engine/client";
import type { Answer, Position, Press, Prior, Ways } from "./engine/protocol";

const FIRST_SECONDS = 0.15;
const GROWTH = 3;
/** No round is longer, unless the user asks. All together then take about a minute. */
const LONGEST_SECONDS = 40;
/** The solutions are counted unasked if that takes no longer. */
const QUICK_COUNT_SECONDS = 0.02;
const COUNT_DELAY_MS = 40;
const LONG_COUNT_SECONDS = 60;
/** A round for an old board may end by itself in so long, which saves building the table again. */
const GRACE_MS = 200;

export class Search {
  answer: Answer | null = null;
  /** "unknown" if there was no time to count them. */
  ways: Ways | "unknown" | null = null;
  work: "solving" | "counting" | null = null;
  error: string | null = null;

  private position: Position | null = null;
  private prior: Prior | null = null;
  private seconds = FIRST_SECONDS;
  /** Rises whenever the work in hand is of no more use. */
  private version = 0;
  private running: Promise<void> = Promise.resolve();

  constructor(
    private readonly engine: Engine,
    private readonly onChange: () => void,
  ) {}

  /** `since` are the presses that lead here from the last position, if any do. */
  follow(position: Position, way: number | null, since: Press[] | null): void {
    const known = this.answer?.status === "solved" ? { ...this.answer, since: [] } : this.prior;
    const isSame =
      position.definition === this.position?.definition && position.board.join() === this.position.board.join();
    if (isSame && (way === null || (this.ways !== "unknown" && way === this.ways?.index))) return;
    if (isSame && this.answer?.isProved) return this.count(way);
    this.prior = since &&
      known && { presses: known.presses, atLeast: known.atLeast, since: [...known.since, ...since] };
    [this.position, this.answer, this.ways, this.seconds] = [position, null, null, FIRST_SECONDS];
    this.solve(way);
  }

  /** Goes on after a stop, for at least one round. */
  solve(way: number | null = null): void {
    this.run("solving", async (position, isWanted) => {
      do {
        const known = this.answer?.status === "solved" ? { ...this.answer, since: [] } : this.prior;
        const answer = await this.engine.ask("solve", { position, seconds: this.seconds, prior: known });
        if (!isWanted()) return;
        [this.answer, this.seconds] = [answer, this.seconds * GROWTH];
        if (!answer.isProved) this.onChange();
      } while (!this.answer.isProved && this.seconds <= LONGEST_SECONDS);
      if (!this.answer.isProved) return;
      this.work = way === null ? null : "counting";
      this.onChange();
      // The answer is painted before the count competes for the processor.
      if (way === null) await new Promise((resolve) => setTimeout(resolve, COUNT_DELAY_MS));
      if (isWanted())
        await this.findWays(position, way === null ? QUICK_COUNT_SECONDS : LONG_COUNT_SECONDS, way, isWanted);
    });
  }

  /** Counts the shortest solutions, and shows the one at `index`. */
  count(index: number | null): void {
    this.run("counting", async (position, isWanted) => {
      await this.findWays(position, LONG_COUNT_SECONDS, index, isWanted);
      if (isWanted() && this.ways === "unknown")
        this.error = "the shortest solutions could not be counted within a minute";
    });
  }

  stop(): void {
    this.version += 1;
    this.work = null;
    this.engine.stop();
    this.onChange();
  }

  private async findWays(
    position: Position,
    seconds: number,
    index: number | null,
    isWanted: () => boolean,
  ): Promise<void> {
    const answer = this.answer;
    if (answer?.status !== "solved") return;
    const ways = await this.engine.ask("ways", { position, seconds, presses: answer.presses, index });
    if (!isWanted()) return;
    [this.ways, this.answer] = [ways ?? "unknown", { ...answer, presses: ways?.presses ?? answer.presses }];
  }

  private run(work: "solving" | "counting", job: (position: Position, isWanted: () => boolean) => Promise<void>): void {
    const [version, position] = [++this.version, this.position];
    const isWanted = (): boolean => version === this.version;
    const timer = setTimeout(() => isWanted() && this.engine.stop(), GRACE_MS);
    [this.work, this.error] = [work, null];
    this.running = this.running.then(async () => {
      clearTimeout(timer);
      try {
        if (position && isWanted()) await job(position, isWanted);
      } catch (error) {
        if (isWanted() && !(error instanceof Stopped)) this.error = (error as Error).message;
      }
      if (!isWanted()) return;
      this.work = null;
      this.onChange();
    });
    this.onChange();
  }
}
