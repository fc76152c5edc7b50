// Drives the page that the real program writes, in Chromium. `.ci/analyse-page` runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const MARKUP = "</script><!--<img src=x onerror=alert(1)> & <b>";
const GAMES = `[White "${MARKUP}"]
[Black "Bo"]
[BlackElo "1234"]
[Event "${MARKUP}"]
[Opening "Bishop's Opening: Boi Variation"]

1. e4 {[%clk 0:05:00]} e5 {[%clk 0:04:58] Both} (1... c5 {and} (1... e6 2. d4) 2. Nf3) {are sharper.}
2. Bc4 Nc6 {[%clk 0:00:09.5]} 3. Qh5 Nf6 {${MARKUP}} 4. Qxf7# 1-0

[FEN "4k3/8/8/8/8/8/8/R3K3 b Q - 0 7"]

7... Kd7 8. -- Ke6 *

[White "No moves"]

*

[White "Bo"]
[FEN "5b1r/1P3pk1/8/8/8/8/r5PP/4K2R w K - 0 1"]

1. h3 1/2-1/2`;
/** A blunder with eight seconds left, and a queen sacrifice that forces mate. */
const SACRIFICE = `[Black "Cy"]
[TimeControl "300+0"]

1. e4 {[%clk 0:05:00]} e5 {[%clk 0:05:00]} 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 {[%clk 0:00:08]}
6. Bxf7+ Ke7 7. Nd5# 1-0

[White "Cy"]
[FEN "r4r1k/6pp/7N/8/2Q5/7P/1q4PK/1q6 w - - 0 1"]

1. Qg8+ Rxg8 2. Nf7# 1-0`;

const folder = mkdtempSync(join(tmpdir(), "lucena-"));
/**
 * Has the program write a page, and gives its path.
 * @param {string} name
 * @param {string} input
 * @param {string[]} options
 */
function write(name, input, ...options) {
  const path = join(folder, `${name}.html`);
  const analyse = ["analyse", "-", "--html", path, ...options];
  execFileSync(process.env.LUCENA ?? "lucena", analyse, { input, stdio: "pipe" });
  return path;
}
const file = write("report", GAMES, "--depth=6");
const fileOfBo = write("bo", GAMES, "--depth=6", "--player=BO");
const fileOfMiss = write(
  "miss",
  '[Black "Di"] 1. e4 e5 2. Qh5 Nf6 3. a3 a6 *',
  "--depth=6",
  "--player=Di",
);
const fileOfFairies = write("fairies", '[Variant "knightmate"] 1. Kf3 *', "--depth=2");
const fileOfSacrifice = write("sacrifice", SACRIFICE, "--depth=8", "--player=Cy");

// No search can be relied on to play the better move a turn late, so this hint is written in.
const fileOfLateMove = write(
  "late",
  '[FEN "1r4k1/5ppp/8/8/8/8/3R1PPP/2R3K1 w"] 1. Rc7 *',
  "--depth=6",
);
const hint = '"hint":{"reason":"Allows mate.","plies":1},"tries":';
writeFileSync(fileOfLateMove, readFileSync(fileOfLateMove, "utf8").replace('"tries":', hint));

// What a checkout with Windows' line ends embeds, in the markup and in the modules.
const fileOfWindows = join(folder, "windows.html");
const withLineFeeds = readFileSync(file, "utf8");
writeFileSync(fileOfWindows, withLineFeeds.replaceAll("\n", "\r\n").replaceAll("%0A", "%0D%0A"));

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
function testPage(name, steps, path = file) {
  test(name, async () => {
    const page = await browser.newPage();
    /** @type {string[]} */
    const seen = [];
    page.on("pageerror", (error) => seen.push(error.message));
    page.on("console", (message) => seen.push(message.text()));
    page.on("request", (request) => seen.push(request.url()));
    await page.goto(pathToFileURL(path).href);
    await steps(page);
    assert.deepEqual(new Set(seen), new Set([pathToFileURL(path).href]));
    await page.close();
  });
}

testPage("names and comments stay text", async (page) => {
  await page.click("#moves .blunder");
  for (const selector of [".name", ".seated >> nth=1", "#details", ".comment"]) {
    assert.ok((await page.locator(selector).first().textContent())?.endsWith(MARKUP), selector);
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
  assert.equal(await page.textContent(".reason"), "Allows mate in 1.");
  assert.equal(await page.textContent(".punishment button"), "4. Qxf7#");

  const knightOnF6 = page.locator('#board .black[href="#piece-n"][x="5"][y="2"]');
  assert.equal(await knightOnF6.count(), 1);
  await page.keyboard.press("a");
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
  await page.waitForURL(/game=2&ply=0/);
  await page.click("#next");
  assert.equal(await page.textContent("#verdict strong"), "7… Kd7");
  await page.selectOption("#games", { index: 2 });
  await page.waitForURL(/game=3&ply=0/);
  assert.equal(await page.textContent("#title"), "No moves – Black, *");
  assert.equal(await page.locator("#board use").count(), 32);
});

/**
 * The middle of a square on the screen.
 * @param {import("playwright-core").Page} page
 * @param {string} square
 * @param {boolean} flipped
 * @returns {Promise<[number, number]>}
 */
async function middle(page, square, flipped) {
  const box = await page.locator("#board").boundingBox();
  assert.ok(box);
  const [file, rank] = ["abcdefgh".indexOf(square.charAt(0)), Number(square.charAt(1)) - 1];
  const [column, row] = flipped ? [7 - file, rank] : [file, 7 - rank];
  return [box.x + ((column + 0.5) * box.width) / 8, box.y + ((row + 0.5) * box.height) / 8];
}

/**
 * Drags a piece on a board that is seen from Black's side.
 * @param {import("playwright-core").Page} page
 * @param {string} from
 * @param {string} to
 */
async function drag(page, from, to) {
  await page.mouse.move(...(await middle(page, from, true)));
  await page.mouse.down();
  await page.mouse.move(...(await middle(page, to, true)));
  await page.mouse.up();
}

testPage(
  "an error is tried again by clicks, dragging or typing, with the answer hidden",
  async (page) => {
    await page.click("#moves .blunder");
    await page.click("#verdict .again");
    assert.equal(await page.locator(".better:visible, #moves:visible, .arrow").count(), 0);
    for (const square of ["a7", "a4"])
      await page.mouse.click(...(await middle(page, square, true)));
    assert.equal(await page.locator(".words").count(), 0);
    // The rook has no legal move at all.
    for (const from of ["a7", "a8"]) {
      await drag(page, from, "a4");
      assert.equal(await page.textContent(".words"), "That move is not legal.");
    }
    for (const square of ["a7", "a6"])
      await page.mouse.click(...(await middle(page, square, true)));
    assert.equal(await page.textContent(".words"), "That is a blunder. Allows mate in 1.");

    await page.keyboard.press("ArrowRight");
    assert.equal(await page.locator('#board .white[href="#piece-q"][data-square="53"]').count(), 1);

    await drag(page, "g7", "g6");
    assert.match((await page.textContent(".words:is(.best, .good)")) ?? "", /^That is /);

    await page.click("text=Try another move");
    await page.fill("#typed", "nf6");
    await page.keyboard.press("Enter");
    assert.equal(await page.textContent(".words.bad"), "That is a blunder. Allows mate in 1.");
    await page.click("text=Show the answer");
    assert.ok(await page.isVisible(".better"));
  },
);

/**
 * Checks that all that matches is on the screen, with nothing over it. With LUCENA_SCREENSHOTS set
 * to a folder, it leaves a picture there.
 * @param {import("playwright-core").Page} page
 * @param {string} name
 * @param {string[]} selectors
 */
async function showsWhole(page, name, ...selectors) {
  const pictures = process.env.LUCENA_SCREENSHOTS;
  if (pictures) await page.screenshot({ path: join(pictures, `file-${name}.png`) });
  for (const selector of selectors) {
    const isWhole = await page.locator(selector).evaluate((element) => {
      const { top, bottom, left, width } = element.getBoundingClientRect();
      const edges = [top + 2, bottom - 2].map((y) =>
        document.elementFromPoint(left + width / 2, y),
      );
      return edges.every((found) => element.contains(found));
    });
    assert.ok(isWhole, `${selector} in ${name}`);
  }
}

for (const [width, height] of /** @type {const} */ ([
  [390, 664],
  [844, 390],
  [1280, 800],
])) {
  testPage(
    `at ${width} by ${height}, the board shares the screen with the reason or the answer`,
    async (page) => {
      await page.setViewportSize({ width, height });
      await page.selectOption("#games", "1");
      await page.waitForURL(/ply=0/);
      await page.click("#moves >> text=Bxd1??");
      await showsWhole(page, `reason-${width}`, "#board", "nav", "#verdict");
      await page.click("#verdict .again");
      await showsWhole(page, `question-${width}`, "#board", "#question", "#answer", "#onward");
      await drag(page, "a7", "a6");
      await page.waitForSelector("#answer button");
      await showsWhole(page, `answer-${width}`, "#board", "#answer", "#onward");
    },
    fileOfSacrifice,
  );
}

testPage(
  "a game has its opening, its praise and its errors by the clock, and ends on its result",
  async (page) => {
    const byTheClock = /^1 of 1 error in time trouble and 0 after a moment's thought/;
    assert.equal(await page.locator("#summary").getByText("1 of 1 error in time").count(), 1);
    await page.selectOption("#games", "1");
    await page.waitForURL(/ply=0/);
    assert.match((await page.textContent("#details")) ?? "", /^C41 Philidor Defense/);
    assert.match((await page.textContent(".timed")) ?? "", byTheClock);
    await page.keyboard.press("End");
    assert.equal(await page.textContent(".evaluation"), "1–0");
    await page.selectOption("#games", "2");
    await page.click("#moves .best >> text=Qg8+!!");
    assert.equal(await page.textContent(".reason"), "A sound sacrifice.");
  },
  fileOfSacrifice,
);

testPage(
  "the answer to an error that can be tried is held back until it is asked for",
  async (page) => {
    await page.click("text=Missing a win of material");
    assert.doesNotMatch((await page.textContent("li")) ?? "", /h5/);
    await page.click("li >> text=a6??");
    await page.waitForSelector("#report");
    assert.match((await page.textContent(".reason")) ?? "", /^Misses taking a queen/);
    assert.equal(await page.locator(".better, .arrow.advice").count(), 0);

    await page.click(".reveal");
    assert.equal(await page.textContent(".reason"), "Misses taking the queen on h5.");
    assert.equal(await page.locator(".arrow.advice").count(), 1);
    await page.click(".better >> text=Nxh5");
    await page.reload();
    assert.ok(await page.isVisible(".better"));
  },
  fileOfMiss,
);

testPage(
  "a punishment stops where its hint does, and so do the arrow keys",
  async (page) => {
    await page.goto(`${pathToFileURL(fileOfLateMove).href}#game=1&ply=1`);
    await page.waitForSelector(".punishment");
    assert.equal(await page.locator(".punishment button").count(), 1);
    await page.click(".punishment button");
    const address = page.url();
    await page.keyboard.press("ArrowRight");
    assert.equal(page.url(), address);
    await page.keyboard.press("a");
    assert.equal(await page.locator(".punishment button").count(), 5);
  },
  fileOfLateMove,
);

testPage(
  "a page from a checkout with CRLF works",
  async (page) => {
    await page.click("#moves .blunder");
    assert.equal(await page.textContent(".reason"), "Allows mate in 1.");
  },
  fileOfWindows,
);

testPage("a try can promote to any piece, and castle", async (page) => {
  await page.goto(`${pathToFileURL(file).href}#game=4&ply=1&try`);
  await page.waitForSelector("#puzzle");
  for (const square of ["b7", "b8"]) await page.mouse.click(...(await middle(page, square, false)));
  assert.equal(await page.locator(".choice").count(), 4);
  await page.click("text=b8=N");
  assert.equal(await page.locator('#board .white[href="#piece-n"][x="1"][y="0"]').count(), 1);
  for (const square of ["e1", "h1"]) await page.mouse.click(...(await middle(page, square, false)));
  assert.equal(await page.locator('#board .white[href="#piece-r"][x="5"][y="7"]').count(), 1);
});

testPage("a note runs on through its variations, and the address keeps the place", async (page) => {
  const note = page.locator("#moves .note").first();
  assert.equal(
    (await note.textContent())?.trim(),
    "Both 1… c5 and 1… e6 2. d4 2. Nf3 are sharper.",
  );
  await note.getByText("e6").click();
  await page.keyboard.press("ArrowRight");
  await page.reload();
  assert.equal(await page.locator('#board .white[href="#piece-p"][x="3"][y="4"]').count(), 1);
  assert.equal(await page.locator('#board .black[href="#piece-p"][x="4"][y="2"]').count(), 1);

  await page.keyboard.press("End");
  assert.deepEqual(await page.locator(".clock").allTextContents(), ["0:09.5", "5:00"]);
  assert.equal(await page.textContent("#far-seat .rating"), "1234");
  assert.match((await page.textContent("#details")) ?? "", /^C23 Bishop's Opening: Boi Variation/);
});

testPage(
  "a player's page opens on their summary, which leads to their errors from their side",
  async (page) => {
    await page.setViewportSize({ width: 360, height: 700 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const cells = (/** @type {string} */ name) =>
      page.locator("tbody tr", { hasText: name }).locator("td").allTextContents();
    assert.deepEqual((await cells("All games")).slice(0, 4), ["2", "0", "1", "1"]);
    assert.deepEqual((await cells("Bishop's Opening")).slice(0, 4), ["1", "0", "0", "1"]);
    await page.click("text=Allowing mate");
    await page.click("li >> text=Nf6??");
    await page.waitForSelector("#report");
    assert.equal(await page.textContent("#verdict strong"), "3… Nf6?? is a blunder");
    assert.equal(await page.textContent("#near-seat b"), "Bo");
    await page.keyboard.press("End");
    await page.goBack();
    await page.waitForSelector("#summary");
  },
  fileOfBo,
);

testPage(
  "a fairy piece is drawn with its letter, and says how it moves",
  async (page) => {
    const letters = await page.locator("#board .white .fairy").allTextContents();
    assert.equal(letters.sort().join(""), "KMM");
    const titles = await page.locator("#board .black title").allTextContents();
    assert.ok(titles.includes("The king moves as a knight."));
  },
  fileOfFairies,
);
