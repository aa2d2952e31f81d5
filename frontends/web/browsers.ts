/** The browsers for the tests and the benchmark: `CHROMIUM` and `FIREFOX`, or else those on the path. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function onPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

export const CHROMIUM = {
  executablePath: process.env.CHROMIUM ?? onPath("chromium-headless-shell") ?? onPath("chromium"),
};
export const FIREFOX = { executablePath: process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox") };
export const PAGE: string = new URL("dist/index.html", import.meta.url).href;
