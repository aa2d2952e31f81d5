/** Work that may be long, such as making a pack. Each job has a worker of its own, so none ends another. */

import { Engine } from "./engine/client";

export class Jobs {
  private readonly running = new Map<string, Engine>();
  /** The last job's worker, which may still have its table. */
  private spare: Engine | null = null;

  constructor(
    private readonly compiled: WebAssembly.Module,
    private readonly onChange: () => void,
  ) {}

  /** What is being done, such as "making a board". */
  get names(): string[] {
    return [...this.running.keys()];
  }

  /** It fails with `Stopped` if the user stops it. No other job may have its name. */
  async run<Value>(name: string, work: (engine: Engine) => Promise<Value>): Promise<Value> {
    const engine = this.spare ?? new Engine(this.compiled);
    this.spare = null;
    this.running.set(name, engine);
    this.onChange();
    try {
      return await work(engine);
    } finally {
      this.running.delete(name);
      this.keep(engine);
      this.onChange();
    }
  }

  stop(): void {
    for (const engine of this.running.values()) engine.stop();
  }

  private keep(engine: Engine): void {
    this.spare?.close();
    this.spare = engine;
  }
}
