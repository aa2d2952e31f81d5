/** Times the module's `solve` in Node, on solvable 5x5 boards: `npm run bench`. */

import { expect, test } from "@playwright/test";

import type * as Module from "../src/module/pionki";

const BOARDS = 20_000;
const ROUNDS = 9;

test("a 5x5 solve", async () => {
  const { Puzzle } = (await import(new URL("../dist/pionki.js", import.meta.url).href)) as typeof Module;
  const puzzle = await Puzzle.preset("lights-out");
  const lists = puzzle.generate(BOARDS, { seed: 1, moves: 8 });
  const texts = lists.map((board) => board.map((row) => row.join("")).join("/"));
  for (const [form, boards] of Object.entries<Module.Board[]>({ text: texts, "nested lists": lists })) {
    const times = Array.from({ length: ROUNDS }, () => {
      const start = performance.now();
      const answers = boards.map((board) => puzzle.solve(board));
      const time = performance.now() - start;
      expect(answers.every((answer) => answer.status === "solved" && answer.count === 8)).toBe(true);
      return (1000 * time) / BOARDS;
    }).sort((a, b) => a - b);
    console.log(`| a 5x5 board as ${form} | median ${times[ROUNDS >> 1]?.toFixed(2)} µs | target 20 µs |`);
  }
});
