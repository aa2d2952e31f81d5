/** The requests that `engine/src/lib.rs` answers. Squares and buttons are numbered from 1. */

/** A button and its steps, which are negative if they go back. */
export type Press = [button: number, steps: number];

/** All that the engine needs to know. `definition` is JSON. */
export interface Position {
  definition: string;
  board: number[];
  label: string;
  /** Whether the buttons stand below the board although there is one for each square. */
  isApart: boolean;
}

/** A position, with what the page needs to show it. */
export interface Scene {
  position: Position;
  rows: string[];
  cols: number;
  symbols: string[];
  holes: number[];
  /** In a picture, null takes any colour. */
  goal: "uniform" | number | (number | null)[];
  /** How many numbers the buttons take up. Those that are neither free nor locked do not exist. */
  buttons: number;
  free: number[];
  locked: number[];
  onSquares: boolean;
  isSolved: boolean;
}

export interface Toy {
  title: string;
  /** How the board maps to a toy that is not flat. Empty for the others. */
  about: string;
  /** Empty unless the toy's buttons have names of their own. */
  buttonNames: string[];
  scene: Scene;
}

export type Edit =
  | "clear"
  | "goalPicture"
  | "noButtons"
  | "addButton"
  | { paint: [square: number, colour: number] }
  | { size: [rows: number, cols: number] }
  | { rule: string }
  | { wrap: boolean }
  | { fit: boolean }
  | { turns: string }
  | { colours: number }
  | { goalColour: number | null }
  | { goalSquare: number }
  | { hole: number }
  | { lock: number }
  | { mark: [button: number, square: number] }
  | { copy: number }
  | { removeButton: number };

export interface Solved {
  status: "solved";
  count: number;
  atLeast: number;
  isProved: boolean;
  presses: Press[];
}

/** `atLeast` and `isProved` are about the repair. */
export interface Impossible {
  status: "impossible";
  reasons: { goal: number | null; weights: number[]; words: string }[];
  changed: number[];
  atLeast: number;
  isProved: boolean;
  repaired: Scene;
}

export type Answer = Solved | Impossible;

/** What was known of the board before the presses `since`. */
export interface Prior {
  presses: Press[];
  atLeast: number;
  since: Press[];
}

/** `index` is null if `presses` are not among the `listed` solutions. */
export interface Ways {
  ways: string;
  listed: number;
  index: number | null;
  presses: Press[];
}

export type Difficulty = "any" | "hardest" | { between: [least: number, most: number] };

/** Each kind of request, with its fields and its result. */
export interface Requests {
  toys: [object, Toy[]];
  /** Without a position, the bytes are JSON: a record, or a definition alone. */
  read: [
    { position: Position | null; format: string; symbols: string },
    { scenes: [Scene, ...Scene[]]; remarks: string[] },
  ];
  edit: [{ position: Position; edit: Edit }, Scene];
  press: [{ position: Position; presses: Press[] }, Scene];
  effect: [{ position: Position; button: number }, number[]];
  definition: [{ position: Position }, string];
  solve: [{ position: Position; seconds: number; prior: Prior | null }, Answer];
  ways: [{ position: Position; seconds: number; presses: Press[]; index: number | null }, Ways | null];
  picture: [{ position: Position; heading: string; presses: Press[] | null }, string];
  level: [{ position: Position; seed: number; moves: Difficulty }, Scene];
  pack: [{ position: Position; seed: number; options: { levels: number; moves: Difficulty; unique: boolean } }, string];
}

/** The first message starts a worker, and each later one gets a reply. */
export type Message = { module: WebAssembly.Module } | { request: string; bytes: Uint8Array };
export type Reply = { value: unknown } | { error: string; hasCrashed?: boolean };
