import axe from "axe-core";

import { expect, filled, test } from "./page";

/** With `SCREENSHOTS` set to a folder, each of these is also saved there. */
const STATES = {
  start: "",
  impossible: "#rule=plus&board=10000/00000/00100/00000/00010",
  hidden: "#rule=plus&mode=play&answer=hidden&played=3&locked=1&label=Level+7&board=0111/0_10/0000",
  hexagon: "#rule=hex&symbols=123456&turns=both&board=221__/2211_/11551/_1555/__155",
  colours: "#rule=diagonal&colours=16&board=0123/4567/89ab/cdef",
  lines: "#rule=lines&colours=3&mode=play&locked=2&board=1121/0010/2202",
  design: "#rule=plus&mode=design&locked=7&board=_1000/11100/01000/00000/0000_",
  large: `#rule=plus&board=${filled(19, 19, "1").join("/")}`,
  ordered: "#rule=plus&wrap=true&only_on=1&mode=play&board=0110/1001/0110/0000",
  goal: '#rule=hex&goal=["101__","0?00_","11111","_0000","__101"]&board=000/0000/00000/0000/000',
  damaged: "#rule=plus&board=010/1x1/010",
};

for (const colorScheme of ["light", "dark"]) {
  for (const [width, height] of [
    [360, 740],
    [1200, 800],
  ]) {
    test(`every state passes axe and fits, ${colorScheme}, ${width} wide`, async ({ player, page }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height });
      const check = async (name) => {
        await player.says(/move|Impossible|press|Teaching/);
        await page.evaluate(axe.source);
        const { violations } = await page.evaluate("axe.run()");
        expect(
          violations.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        ).toEqual([]);
        expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(width);
        if (process.env.SCREENSHOTS)
          await page.screenshot({
            path: `${process.env.SCREENSHOTS}/${name}-${width}-${colorScheme}.png`,
            fullPage: true,
          });
      };
      for (const [name, address] of Object.entries(STATES)) {
        await player.open(address);
        await check(name);
      }
      await player.open();
      for (const toy of [
        "Lights Out 2000",
        "Lights Out Cube",
        "Hexagonal arrows",
        "Orbix",
        "The Clocks (IOI 1994)",
        "Rubik's Clock",
        "A lock of four plates",
      ]) {
        await player.chooseToy(toy);
        await expect(page.locator("#toy option:checked")).toHaveText(toy);
        await check(toy.replace(/\W/g, ""));
      }
      await player.open(STATES.design);
      await player.choose("Buttons");
      await player.square(3, 3).click();
      for (const name of ["Rare settings", "Play a new board", "Paste or open", "Save", "Keys"])
        await player.unfold(name);
      await check("unfolded");
    });
  }
}
