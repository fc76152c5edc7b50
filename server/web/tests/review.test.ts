import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, siteForEachTest } from "./site";
import { eventually, PATIENCE_MS, playMoves } from "./visitor";

const site = await siteForEachTest();
const UPRIGHT = { width: 390, height: 664 };
const SCREENS = [UPRIGHT, { width: 844, height: 390 }, DESKTOP.viewport];

test("a review tells the game's story, judges tries, and fits every screen", async () => {
  const [white, black] = await site().match({ ...PHONE, viewport: UPRIGHT });
  await playMoves(white, black, "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 h6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#");
  await black.press("Review");
  const lesson = black.page.locator(".lesson");
  // Its thread has a low priority, and the other tests' browsers go first.
  await lesson.getByText("Accuracy", { exact: true }).waitFor({ timeout: 5 * PATIENCE_MS });
  await black.sees(/^1-0$/, lesson);
  await black.sees("Philidor Defense", lesson);
  await black.sees(/^Black made 0 of \d errors? in time trouble and \d after a moment/, lesson);

  const fitsEachScreen = async (name: string) => {
    for (const screen of SCREENS.toReversed()) {
      await black.page.setViewportSize(screen);
      await black.page.evaluate("scrollTo(0, 0)");
      await black.pose(`${name}-${screen.width}`, { fullPage: false });
      await black.hasInSight(".board, .review .controls, .lesson > :last-child", 3);
      await black.seesApart(".board, .headline, .steps, .review .controls, .lesson > *, .graph");
      await black.seesWhole(".review .controls button");
    }
  };
  await fitsEachScreen("overview");
  await black.press("Nxe5!!");
  await black.sees("A sound sacrifice.");
  await eventually(() => black.page.evaluate("scrollY"), 0);

  await black.press("Bxd1??");
  await black.page.reload();
  await black.sees("Allows mate in 2.");
  await black.press("6. Bxf7+");
  await black.page.keyboard.press("ArrowRight");
  await black.seesPiece("black king", "e7");
  await black.sees("Allows mate in 2.");
  await black.press("Show the answer");
  await black.seesPiece("white queen", "d1");
  await fitsEachScreen("answer");

  // One try follows another, and the line of each can be stepped through.
  await black.press("Try again");
  await black.touch("g4", "d1");
  await black.sees("That is a blunder.");
  await black.press("Previous move");
  await black.seesPiece("white queen", "d1");
  await black.press("Next move");
  await black.seesPiece("black bishop", "d1");
  await black.sees("That is a blunder.");
  await black.press("Next move");
  await black.seesPiece("white bishop", "f7");
  await black.touch("d6", "e5");
  await black.sees("That is", lesson.locator(".best, .good"));
  await white.press("Rematch");
  await black.sees("offers a rematch");
  await fitsEachScreen("try");
  await black.square("a7").dragTo(black.square("a4"), { steps: 3 });
  await black.sees("That move is not legal.");
  await black.press("Close the review");
  assert.doesNotMatch(black.page.url(), /review/);
});

test("a review opens on its figures after a last error, and keeps the answer back", async () => {
  const [white, black] = await site().match(DESKTOP);
  await playMoves(white, black, "e4 e5 Qh5 Nf6 a3 a6");
  await white.sees("Your move");
  await white.press("Resign");
  await white.press("Yes, resign");
  await black.press("Review");
  const lesson = black.page.locator(".lesson");
  await lesson.getByText("Accuracy", { exact: true }).waitFor({ timeout: 5 * PATIENCE_MS });

  await black.press("a6??");
  await black.sees(/Blunder\. Misses taking a queen( for a knight)?\.$/, lesson);
  await black.press("Try again");
  await black.touch("b7", "b6");
  await black.sees(/^That is a blunder\. Misses/, lesson);
  assert.doesNotMatch(await lesson.locator(".bad").innerText(), /h5/);
  await black.press("Show the answer");
  await black.sees("Misses taking the queen on h5", lesson);
});

test("a review that a release stored still opens, with its tries", async () => {
  await site().restore("schema-2.db");
  const visitor = await site().visit(DESKTOP, "/games/1?review=9");
  await visitor.sees("5. Nxf7??");
  await visitor.press("Try again");
  await visitor.touch("e5", "f7");
  await visitor.sees(/^That is a blunder/);
  await visitor.sees("Qxg2", visitor.page.locator(".lesson"));
  await visitor.touch("e1", "h1");
  await visitor.seesPiece("white king", "g1");
  await visitor.pose("stored-review");
});
