/** The state as the part of an address after `#`. Apart from the page's own keys, that is a record. */

import type { Engine } from "./engine/client";
import type { Press } from "./engine/protocol";
import { MODES, reversed, type State } from "./state";

const PAGE_KEYS = ["mode", "played", "answer", "way", "shape", "buttons"];
const TEXT_KEYS = ["name", "label", "rule", "turns", "symbols", "goal", "board"];
const LIST_KEYS = ["holes", "locked", "costs"];
const MOVE_KEYS = ["rule", "offsets", "moves", "edges", "matrix"];

/** Text that would be taken for JSON or for a list is written as JSON. */
function written(value: unknown): string {
  return typeof value === "string" && !/^["[]|[,/]/.test(value) ? value : JSON.stringify(value);
}

export function addressOf({ scene, mode, played, isHidden, way, keepsHexagons }: State): string {
  const { name, symbols, goal, holes, ...moves } = JSON.parse(scene.position.definition) as Record<string, unknown>;
  // Such a board shows its holes by itself.
  const isPlain = scene.symbols.every((symbol) => /^[0-9A-Za-z]$/.test(symbol));
  const keys = {
    name: name === "puzzle" ? undefined : name,
    ...moves,
    holes: isPlain ? undefined : holes,
    symbols: symbols === "01" ? undefined : symbols,
    goal: scene.goal === 0 ? undefined : goal,
    label: scene.position.label || undefined,
  };
  const pairs = Object.entries(keys).map(([key, value]) => [key, value === undefined ? "" : written(value)]);
  pairs.push(
    ["shape", keepsHexagons ? "hex" : ""],
    ["buttons", scene.position.isApart ? "apart" : ""],
    ["mode", mode === "paint" ? "" : mode],
    [
      "played",
      played
        .map(([button, steps]) => `${button * Math.sign(steps)}${Math.abs(steps) > 1 ? `x${Math.abs(steps)}` : ""}`)
        .join(),
    ],
    ["answer", isHidden ? "hidden" : ""],
    ["way", way === null ? "" : String(way + 1)],
    // It stands last, so that a link which is cut short does not pass for a whole one.
    ["board", isPlain ? scene.rows.join("/") : JSON.stringify(scene.rows)],
  );
  const query = new URLSearchParams(pairs.filter(([, value]) => value)).toString();
  return `#${query.replace(/%2F|%2C|%5B|%5D/g, decodeURIComponent)}`;
}

function valueOf(key: string, text: string): unknown {
  const isJson = !TEXT_KEYS.includes(key) || (/^["[]/.test(text) && key !== "label") || text.startsWith('"');
  if (!isJson && key === "symbols" && /.,./.test(text)) return text.split(",");
  if (!isJson && key === "goal" && text.includes("/")) return text.split("/");
  if (!isJson) return text;
  if (text === "" && ["wrap", "fit"].includes(key)) return true;
  try {
    return JSON.parse(LIST_KEYS.includes(key) && !text.startsWith("[") ? `[${text}]` : text);
  } catch {
    // The engine says what the key should hold.
    return text;
  }
}

function pressesOf(text: string): Press[] {
  return (text ? text.split(",") : []).map((word) => {
    const [, sign, button, steps] = /^(-?)([1-9]\d{0,4})(?:x([1-9]|1[0-5]))?$/.exec(word) ?? [];
    if (!button) throw new Error(`"played": "${word}" is not a button's number`);
    return [Number(button), Number(steps ?? 1) * (sign ? -1 : 1)];
  });
}

/** The value of one of the page's own keys, if it has the form that it must. */
function pageValue(keys: URLSearchParams, key: string, form: RegExp, wanted: string): string | null {
  const value = keys.get(key);
  if (value !== null && !form.test(value)) throw new Error(`"${key}" should be ${wanted}, not "${value}"`);
  return value;
}

export async function stateAt(address: string, engine: Engine): Promise<{ state: State; remarks: string[] }> {
  const keys = new URLSearchParams(address.slice(1));
  const twice = [...keys.keys()].find((key) => keys.getAll(key).length > 1);
  if (twice !== undefined) throw new Error(`"${twice}" is given twice`);
  const record = Object.fromEntries(
    [...keys]
      .filter(([key]) => !PAGE_KEYS.includes(key) && (key !== "label" || keys.has("board")))
      .map(([key, text]) => [key, valueOf(key, text)]),
  );
  const mode = pageValue(keys, "mode", new RegExp(`^(${MODES.join("|")})$`), "paint, play or design");
  const way = pageValue(keys, "way", /^[1-9]\d{0,3}$/, "a solution's number");
  const isHidden = pageValue(keys, "answer", /^hidden$/, "hidden") !== null;
  const keepsHexagons = pageValue(keys, "shape", /^hex$/, "hex") !== null;
  const isApart = pageValue(keys, "buttons", /^apart$/, "apart") !== null;
  const played = pressesOf(keys.get("played") ?? "");

  const bytes = new TextEncoder().encode(JSON.stringify(record));
  // A place in the record would mean nothing to the reader of a link.
  const withoutPlace = (words: string): string =>
    words.replace(/^line \d+(, column \d+)?: /, "").replace("the record", "it");
  const {
    scenes: [read],
    remarks,
  } = await engine
    .ask("read", { position: null, format: keys.has("board") ? "records" : "definition", symbols: "" }, bytes)
    .catch((error: Error) => {
      const lacksRule = keys.has("board") && !MOVE_KEYS.some((key) => keys.has(key));
      throw new Error(withoutPlace(error.message) + (lacksRule ? "; with no key such as rule=plus, it is PIO" : ""));
    });
  const label = keys.has("board") ? read.position.label : (keys.get("label") ?? "");
  // No presses: this only has the engine describe the position with its label and buttons.
  const scene = await engine.ask("press", { position: { ...read.position, label, isApart }, presses: [] });
  await engine.ask("press", { position: scene.position, presses: reversed(played) });
  return {
    state: {
      scene,
      mode: MODES.find((own) => own === mode) ?? (isHidden ? "play" : "paint"),
      played,
      isHidden,
      way: way ? Number(way) - 1 : null,
      keepsHexagons,
    },
    remarks: keys.has("board") ? remarks.map(withoutPlace) : ["there is no board, so the puzzle is shown solved"],
  };
}
