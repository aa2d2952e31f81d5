/** Starts the engine, and checks the numbers that go into it. WebAssembly would take any number, and round it. */

import start from "../../generated/engine";
import { compile } from "../engine/compile";

let started: Promise<unknown> | undefined;

export async function ready(): Promise<void> {
  await (started ??= compile().then((compiled) => start({ module_or_path: compiled })));
}

export function whole(value: unknown, name: string, least: number, most: number): number {
  if (typeof value !== "number" || !Number.isInteger(value))
    throw new TypeError(`${name} is a whole number, not ${typeof value === "string" ? `"${value}"` : String(value)}`);
  if (value < least || value > most) throw new RangeError(`${name} is ${least} to ${most}, not ${value}`);
  return value;
}

export function seconds(limit: unknown): number | undefined {
  if (limit === undefined || (typeof limit === "number" && limit >= 0)) return limit;
  throw new RangeError(`timeLimit is a number of seconds from 0 on, not ${String(limit)}`);
}

export function seedOf(seed: number | bigint = Math.floor(Math.random() * 2 ** 53)): bigint {
  if (typeof seed !== "bigint") return BigInt(whole(seed, "seed", 0, Number.MAX_SAFE_INTEGER));
  if (BigInt.asUintN(64, seed) !== seed) throw new RangeError(`seed is 0 to 2^64 - 1, not ${seed}`);
  return seed;
}
