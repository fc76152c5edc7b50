// The page follows the server, wherever the visitor is, and fits a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, siteForEachTest } from "./site";
import { eventually, playMoves, type Visitor } from "./visitor";

const site = await siteForEachTest();
const UNTIMED = { variant: "chess", clock: null };

/** Stops the page's timers, so that only the server's word can change it. */
async function withoutPolling({ page }: Visitor): Promise<void> {
  await page.context().addInitScript(`{
    const set = setTimeout;
    window.setTimeout = (act, wait) => (wait > 1000 ? 0 : set(act, wait));
  }`);
}

test("a search and a challenge go on, and are heard of, on any page", async () => {
  const [ada, bruno] = [
    await site().member("Ada", PHONE, ""),
    await site().member("Zoë", DESKTOP, ""),
  ];
  await withoutPolling(ada);
  await ada.page.goto("/");
  await ada.press("Find an opponent");
  await ada.sees("Looking for an opponent");
  await ada.page.goto("/players");
  await ada.sees("Your search for an opponent has ended.");
  await ada.page.goto("/");
  await ada.press("Find an opponent");
  await ada.page.getByRole("link", { name: "All members" }).click();
  await ada.page.getByLabel("Find a member").fill("zoe");
  await eventually(() => ada.page.getByRole("listitem").allTextContents(), ["1Zoë1000"]);
  await ada.page.getByRole("link", { name: "Zoë" }).click();
  await ada.sees("No games yet");
  await ada.sees("Looking for an opponent");
  await ada.pose("searching");
  await ada.page.goBack();
  assert.equal(await ada.page.getByLabel("Find a member").inputValue(), "zoe");
  await bruno.page.goto("/");
  await bruno.press("Join");
  await ada.sees("Zoë", ada.page.locator(".player-bar"));

  await ada.page.locator("header .name").click();
  await ada.sees("In progress", ada.page.locator("main"));
  const { token } = await site().post(ada, "/api/challenges", UNTIMED);
  await site().post(bruno, `/api/challenges/${token}/accept`);
  await ada.sees("Game 2 has begun");
  await ada.sees("Game 1 is in progress");
  assert.match(await ada.page.title(), /^Your game with Zoë has begun/);
  await ada.pose("banners");

  await bruno.press("Abort");
  await ada.sees("The game was aborted");
  assert.equal(await ada.page.locator(".banner").count(), 1);
});

test("a game that waits is named only in the lobby, and a game's page tells of a search", async () => {
  const ada = await site().member("Ada", PHONE, "");
  const game = { terms: UNTIMED, strength: { level: 0 }, side: "white" };
  for (const _ of [1, 2]) await site().post(ada, "/api/games", game);
  await ada.page.goto("/games/1");
  await ada.sees("Your move");
  assert.doesNotMatch(await ada.page.locator(".headline").innerText(), /Your game with/);

  await ada.page.goto("/");
  await ada.sees("Game 1 is in progress");
  await ada.sees("Game 2 is in progress");
  await ada.press("Find an opponent");
  await ada.sees("Looking for an opponent");
  await ada.page.goto("/games/1");
  await ada.sees("Your search for an opponent has ended.", ada.page.locator(".headline"));

  const terms = { ...UNTIMED, clock: { initial: 1800, increment: 0 } };
  await site().post(ada, "/api/games", { ...game, terms });
  await ada.page.goto("/players");
  await ada.sees("Game 3 is in progress");
  assert.equal(await ada.page.locator(".banner").count(), 1);
});

test("a link says that it is taken or withdrawn, and a tab who is signed in", async () => {
  const [ada, bruno] = [
    await site().member("Ada", DESKTOP, ""),
    await site().member("Bruno", DESKTOP, ""),
  ];
  const cleo = await site().member("Cleo", DESKTOP, "");
  await cleo.page.route("/api/session", (route) => route.abort(), { times: 1 });
  for (const end of ["has been accepted", "may have been withdrawn"]) {
    const { token } = await site().post(ada, "/api/challenges", UNTIMED);
    await cleo.page.goto(`/challenges/${token}/`);
    assert.match(await cleo.page.locator("header").innerText(), /Cleo/);
    await cleo.sees("challenges you");
    if (end === "has been accepted") {
      await site().post(bruno, `/api/challenges/${token}/accept`);
    } else {
      await ada.page.goto(`/challenges/${token}`);
      await ada.press("Withdraw the challenge");
    }
    await cleo.sees(end);
    assert.equal(await cleo.page.locator("main button").count(), 0);
  }

  await withoutPolling(cleo);
  assert.equal((await cleo.page.goto("/players/"))?.status(), 200);
  await cleo.press("Sign out");
  const tab = await cleo.page.context().newPage();
  await tab.goto("/");
  await cleo.press("Sign in");
  await cleo.submitAccount("Bruno", "Sign in");
  await cleo.sees("Bruno", tab.locator("header"));
});

test("a premove declines a draw aloud, and a phone has room for names and moves", async () => {
  const [white, black] = await site().match(PHONE);
  await playMoves(white, black, "e4 d5 exd5 Qxd5 Nc3 Qxg2");
  await black.touch("g2", "h1");
  await white.press("Offer draw");
  await white.type("Qh5");
  await white.sees("Black declines the draw by moving.");
  await black.sees("Your move declined their offer of a draw.");

  await black.page.setViewportSize({ width: 844, height: 390 });
  await black.seesWhole(".sheet button");
  await black.seesApart(".sheet button, .sheet span");
  await black.pose("moves-landscape", { fullPage: false });

  await withoutPolling(black);
  await black.page.setViewportSize({ width: 320, height: 553 });
  await black.page.goto(`${await black.page.locator("header .name").getAttribute("href")}`);
  await black.sees("In progress", black.page.locator("main"));
  await white.press("Resign");
  await white.press("Yes, resign");
  await black.sees("Black wins by resignation +30");
  await black.sees("1030", black.page.locator(".figures"));
  await black.seesWhole(".seat bdi");
  await black.pose("player-small");

  await black.page.goto("/");
  await black.sees("980");
  await black.page.evaluate("document.documentElement.style.fontSize = '200%'");
  await black.seesWhole(".heading h2");
  await black.pose("large-text");
});
