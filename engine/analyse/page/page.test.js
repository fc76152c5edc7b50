// Drives the page that the real program writes, in Chromium. `.ci/analyse-page` runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const MARKUP = "</script><!--<img src=x onerror=alert(1)> & <b>";
const GAMES = `[White "${MARKUP}"]
[Black "Bo"]
[Event "${MARKUP}"]

1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {${MARKUP}} 4. Qxf7# 1-0

[FEN "4k3/8/8/8/8/8/8/R3K3 b Q - 0 7"]

7... Kd7 8. -- Ke6 *

[White "No moves"]

*`;

const folder = mkdtempSync(join(tmpdir(), "lucena-"));
const file = join(folder, "report.html");
const analyse = ["analyse", "-", "--depth", "6", "--html", file];
execFileSync(process.env.LUCENA ?? "lucena", analyse, { input: GAMES, stdio: "pipe" });
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Runs `steps` on a fresh page, which must raise no error and load nothing but itself.
 * @param {string} name
 * @param {(page: import("playwright-core").Page) => Promise<void>} steps
 */
function testPage(name, steps) {
  test(name, async () => {
    const page = await browser.newPage();
    /** @type {string[]} */
    const seen = [];
    page.on("pageerror", (error) => seen.push(error.message));
    page.on("console", (message) => seen.push(message.text()));
    page.on("request", (request) => seen.push(request.url()));
    await page.goto(pathToFileURL(file).href);
    await steps(page);
    assert.deepEqual(seen, [pathToFileURL(file).href]);
    await page.close();
  });
}

testPage("names and comments stay text", async (page) => {
  await page.click("#moves .blunder");
  for (const selector of [".name", "#details", ".comment"]) {
    assert.equal(await page.locator(selector).first().textContent(), MARKUP);
  }
  assert.equal(await page.locator("img").count(), 0);
});

testPage("buttons and keys step through the game and the better line", async (page) => {
  const queenOnF7 = page.locator('#board .white[href="#piece-q"][x="5"][y="1"]');
  await page.click("#next");
  assert.equal(await page.textContent("#verdict strong"), "1. e4");
  await page.keyboard.press("End");
  assert.equal(await queenOnF7.count(), 1);
  await page.keyboard.press("f");
  assert.equal(await queenOnF7.count(), 0);
  await page.keyboard.press("f");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.textContent("#verdict strong"), "3… Nf6?? is a blunder");
  assert.equal(await page.textContent(".evaluation"), "#1");

  const knightOnF6 = page.locator('#board .black[href="#piece-n"][x="5"][y="2"]');
  assert.equal(await knightOnF6.count(), 1);
  await page.locator(".better button").first().click();
  assert.equal(await knightOnF6.count(), 0);
});

testPage("the graph marks the blunder, and the loser is less accurate", async (page) => {
  await page.click("#graph .blunder");
  assert.equal(await page.textContent("#verdict strong"), "3… Nf6?? is a blunder");
  const [white = 0, black = 0] = (await page.locator(".accuracy").allTextContents()).map(
    parseFloat,
  );
  assert.ok(white > 75 && black < 50, `${white} and ${black}`);
});

testPage("every game can be chosen, and fits a phone", async (page) => {
  await page.setViewportSize({ width: 360, height: 700 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.selectOption("#games", { index: 1 });
  await page.click("#next");
  assert.equal(await page.textContent("#verdict strong"), "7… Kd7");
  await page.selectOption("#games", { index: 2 });
  assert.equal(await page.textContent("#title"), "No moves – Black, *");
  assert.equal(await page.locator("#board use").count(), 32);
});
