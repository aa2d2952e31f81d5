/** The browser for the tests and the benchmark: `CHROMIUM`, or else `chromium` on the path. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath: string[] = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));

export const CHROMIUM = { executablePath: process.env.CHROMIUM ?? onPath.find((path) => existsSync(path)) };
export const PAGE: string = new URL("dist/index.html", import.meta.url).href;
