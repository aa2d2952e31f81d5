/** The page's side of one worker. */

import type { Message, Position, Reply, Requests, Scene } from "./protocol";
import EngineWorker from "./worker?worker&inline";

/** What a request ends with if its worker is stopped. */
export class Stopped extends Error {}

interface Waiting {
  resolve: (value: unknown) => void;
  reject: (error: Error) => void;
}

export class Engine {
  private worker: Worker | null = null;
  private waiting: Waiting[] = [];

  constructor(private readonly module: WebAssembly.Module) {}

  ask<Kind extends keyof Requests>(
    kind: Kind,
    fields: Requests[Kind][0],
    bytes: Uint8Array = new Uint8Array(),
  ): Promise<Requests[Kind][1]> {
    this.start().postMessage({ request: JSON.stringify({ kind, ...fields }), bytes } satisfies Message);
    return new Promise((resolve, reject) => this.waiting.push({ resolve: resolve as Waiting["resolve"], reject }));
  }

  /** All that the page shows of a position. */
  describe(position: Position): Promise<Scene> {
    return this.ask("press", { position, presses: [] });
  }

  /** Ends the work in hand, if there is any. The next request starts a new worker. */
  stop(reason: Error = new Stopped()): void {
    if (this.waiting.length === 0) return;
    this.close();
    for (const { reject } of this.waiting.splice(0)) reject(reason);
  }

  /** Gives up a worker that has no work in hand. */
  close(): void {
    this.worker?.terminate();
    this.worker = null;
  }

  private start(): Worker {
    if (this.worker) return this.worker;
    const worker = (this.worker = new EngineWorker());
    worker.onerror = (event) => this.stop(new Error(`the engine could not start (${event.message})`));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.worker) return;
      if ("value" in data) this.waiting.shift()?.resolve(data.value);
      else if (data.hasCrashed) this.stop(new Error(data.error));
      else this.waiting.shift()?.reject(new Error(data.error));
    };
    worker.postMessage({ module: this.module } satisfies Message);
    return worker;
  }
}
