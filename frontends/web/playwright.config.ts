import { defineConfig } from "@playwright/test";

import { CHROMIUM } from "./browsers";

export default defineConfig({
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "bench", testDir: "bench" },
  ],
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "dot",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { launchOptions: CHROMIUM, actionTimeout: 20_000 },
});
