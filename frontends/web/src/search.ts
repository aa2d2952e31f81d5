/**
 * Keeps the answer up with the document. An answer belongs to one puzzle and board, and is dropped with them; the
 * engine alone decides what an earlier one says of the next. A hard board is searched in ever longer rounds.
 */

import { gameOf, pressesBetween, questionOf, type Doc } from "./document";
import { Stopped, type Engine } from "./engine/client";
import type { Answer, Prior, Solved, Ways } from "./engine/protocol";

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
/** So many stopped games keep their best answer. */
const MAX_STOPPED = 20;

/** An answer, with the document that it was found for. */
interface Known {
  doc: Doc;
  answer: Solved;
}

/** All that is known of one question. Work on an earlier one can change only that one's. */
class Result {
  found: Answer | null = null;
  /** "unknown" if there was no time to count them. */
  ways: Ways | "unknown" | null = null;
  /** The solution that `ways` was asked for. */
  way: number | null = null;
  work: "solving" | "counting" | null = null;
  error: string | null = null;
  seconds = FIRST_SECONDS;

  constructor(public doc: Doc) {}

  get counted(): Ways | null {
    return this.ways === "unknown" ? null : this.ways;
  }

  /** What was found, with the solution that is chosen. */
  get answer(): Answer | null {
    const { found, counted } = this;
    return found?.status === "solved" && counted ? { ...found, presses: counted.presses } : found;
  }
}

export type { Result };

export class Search {
  result: Result;
  /** Whether it has been given a document to follow. */
  hasBegun = false;

  /** The last answer that a search gave, or that the user chose. */
  private known: Known | null = null;
  /** The games whose search the user has stopped, each with its best answer. */
  private readonly stopped = new Map<string, Known | null>();
  /** Rises whenever the work in hand is of no more use. */
  private version = 0;
  private running: Promise<void> = Promise.resolve();
  private beginning: Promise<void> = Promise.resolve();
  /** The puzzle, while the worker has a short task for it. Only building its table can then take long. */
  private briefFor: string | null = null;

  /** `quick` is the engine that never searches. */
  constructor(
    private readonly engine: Engine,
    private readonly quick: Engine,
    first: Doc,
    private readonly onChange: () => void,
  ) {
    this.result = new Result(first);
  }

  follow(doc: Doc): void {
    const { result } = this;
    if (this.hasBegun && questionOf(doc) === questionOf(result.doc)) {
      result.doc = doc;
      const isShown = doc.way === result.way || (doc.way !== null && doc.way === result.counted?.index);
      if (!isShown && result.found?.isProved) this.count();
      return;
    }
    this.hasBegun = true;
    this.known = this.stopped.get(gameOf(doc)) ?? this.known;
    this.result = new Result(doc);
    this.beginning = this.begin(this.result);
  }

  /** The answer, once an earlier one has been carried over. A quick second click must not find none. */
  async firstAnswer(): Promise<Answer | null> {
    await this.beginning;
    if (this.result.doc.scene.isOrdered) await this.running;
    return this.result.answer;
  }

  /** Goes on after a stop, for at least one round. */
  resume(): void {
    this.stopped.delete(gameOf(this.result.doc));
    this.solve();
  }

  /** Counts the shortest solutions, however long that takes, and shows the document's. */
  count(): void {
    this.run("counting", async (result, isWanted) => {
      await this.findWays(result, LONG_COUNT_SECONDS, isWanted);
      if (isWanted() && result.ways === "unknown")
        result.error = "the shortest solutions could not be counted within a minute";
    });
  }

  stop(): void {
    if (this.result.work === "solving") {
      this.stopped.set(gameOf(this.result.doc), this.known);
      for (const game of [...this.stopped.keys()].slice(0, -MAX_STOPPED)) this.stopped.delete(game);
    }
    this.version += 1;
    this.result.work = null;
    this.engine.stop();
    this.onChange();
  }

  private priorFor(doc: Doc): Prior | null {
    const { known } = this;
    if (!known || gameOf(known.doc) !== gameOf(doc)) return null;
    const { presses, atLeast } = known.answer;
    return { position: known.doc.scene.position, presses, atLeast, since: pressesBetween(known.doc, doc) };
  }

  /** Takes what an earlier answer says of a new question, and then searches unless that has been stopped. */
  private async begin(result: Result): Promise<void> {
    const version = ++this.version;
    const prior = this.priorFor(result.doc);
    result.work = "solving";
    if (prior) {
      const { position } = result.doc.scene;
      const carried = await this.quick.ask("carry", { position, prior }).catch(() => null);
      const isStopped = this.stopped.has(gameOf(result.doc));
      result.found =
        carried && (carried.isProved || isStopped || this.known?.answer.isProved === false) ? carried : null;
      if (version !== this.version) return this.onChange();
    }
    if (!this.stopped.has(gameOf(result.doc)) || result.found?.isProved) return this.solve();
    result.work = null;
    this.onChange();
  }

  private solve(): void {
    this.run("solving", async (result, isWanted) => {
      for (let isFirst = true; !result.found?.isProved; isFirst = false) {
        if (!isFirst && result.seconds > LONGEST_SECONDS) return;
        const { doc, seconds } = result;
        const { position } = doc.scene;
        this.briefFor = seconds === FIRST_SECONDS ? position.definition : null;
        const found = await this.engine.ask("solve", {
          position,
          played: doc.played,
          seconds,
          prior: this.priorFor(doc),
        });
        if (!isWanted()) return;
        result.found = found;
        result.seconds *= GROWTH;
        if (found.status === "solved") this.known = { doc, answer: found };
        if (!found.isProved) this.onChange();
      }
      const isChosen = result.doc.way !== null;
      result.work = isChosen ? "counting" : null;
      this.onChange();
      // The answer is painted before the count competes for the processor.
      if (!isChosen) await new Promise((resolve) => setTimeout(resolve, COUNT_DELAY_MS));
      if (isWanted()) await this.findWays(result, isChosen ? LONG_COUNT_SECONDS : QUICK_COUNT_SECONDS, isWanted);
    });
  }

  private async findWays(result: Result, seconds: number, isWanted: () => boolean): Promise<void> {
    const { found, doc } = result;
    result.way = doc.way;
    if (found?.status !== "solved" || doc.scene.isOrdered) return;
    const { position } = doc.scene;
    this.briefFor = seconds === QUICK_COUNT_SECONDS ? position.definition : null;
    const ways = await this.engine.ask("ways", { position, seconds, presses: found.presses, index: doc.way });
    if (!isWanted()) return;
    result.ways = ways ?? "unknown";
    if (ways) this.known = { doc, answer: { ...found, presses: ways.presses } };
  }

  /** Runs a job for the present question, once the one before has ended or been ended. */
  private run(work: "solving" | "counting", job: (result: Result, isWanted: () => boolean) => Promise<void>): void {
    const { result } = this;
    const version = ++this.version;
    const isWanted = (): boolean => version === this.version;
    const isWorthWaiting = (): boolean => this.briefFor === result.doc.scene.position.definition;
    const timer = setTimeout(() => isWanted() && !isWorthWaiting() && this.engine.stop(), GRACE_MS);
    result.work = work;
    result.error = null;
    this.running = this.running.then(async () => {
      clearTimeout(timer);
      try {
        if (isWanted()) await job(result, isWanted);
      } catch (error) {
        if (isWanted() && !(error instanceof Stopped)) result.error = (error as Error).message;
      }
      if (!isWanted()) return;
      result.work = null;
      this.onChange();
    });
    this.onChange();
  }
}
