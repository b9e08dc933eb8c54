import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { flawsOnPage } from "./flaws.js";

const WIDTHS = [360, 820, 1280];

/** Checks the whole page on a phone, a tablet and a desk, in light and dark. SCREENSHOTS names a folder for pictures. */
export async function look(page: Page, name: string) {
  await page.waitForLoadState();
  for (const width of WIDTHS) {
    await page.setViewportSize({ width, height: 860 });
    for (const colorScheme of ["dark", "light"] as const) {
      await page.emulateMedia({ colorScheme });
      const [shot, folder] = [`${name}-${width}-${colorScheme}`, process.env.SCREENSHOTS];
      expect.soft(await page.evaluate(flawsOnPage), shot).toEqual([]);
      if (folder) await page.screenshot({ path: join(folder, `${shot}.png`), fullPage: true });
    }
  }
}
