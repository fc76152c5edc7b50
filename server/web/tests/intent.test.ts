// The page never acts against its player's intent, and says nothing that is no longer true.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, LANDSCAPE, SMALL_PHONE, siteForEachTest } from "./site";
import { eventually, playMoves } from "./visitor";

const site = await siteForEachTest();

test("with a mouse: offers, looking back, premoves, promotion and signing out", async () => {
  const [white, black] = await site().match(DESKTOP);
  const spectator = await site().visit(DESKTOP, white.page.url());
  await playMoves(white, black, "e4 d5 exd5 c6 dxc6 Nf6 cxb7 e6");

  // An offer moves no button, and its answers lie where there was none.
  await white.seesMoves("e4 d5 exd5 c6 dxc6 Nf6 cxb7 e6");
  await white.press("Previous move");
  const before = await white.boxes(".panel, .steps button, .controls button");
  await black.press("Offer draw");
  await white.sees("offers a draw");
  assert.deepEqual(await white.boxes(".panel, .steps button, .controls button"), before);
  const [answers] = await white.boxes(".headline fieldset");
  assert(answers && before[0] && answers.bottom <= before[0].top);
  await white.press("Decline");

  // Keys stay in the chat box, and a board in the past says so.
  await white.press("An earlier position. Back to the game");
  await white.page.getByLabel("Message").press("Home");
  await white.page.getByLabel("Message").press("ArrowLeft");
  await white.seesMarked("last", ["e6", "e7"]);

  // Neither a chooser nor a look back outlasts a takeback.
  const chooser = white.page.getByRole("dialog", { name: "Promote to" });
  await white.click("b7", "a8");
  await chooser.waitFor();
  await white.page.keyboard.press("Escape");
  await chooser.waitFor({ state: "detached" });
  await white.click("b7", "a8");
  await chooser.waitFor();
  await Promise.all([black.press("Previous move"), spectator.press("Previous move")]);
  await black.press("Take back");
  await white.press("Accept");
  await black.type("e5");
  for (const visitor of [white, black, spectator]) await visitor.seesMarked("last", ["e5", "e7"]);
  assert.equal(await chooser.count(), 0);

  // A premove is played if it is legal, and dropped if not. One may retake, or castle.
  await black.touch("c8", "b7");
  await black.seesMarked("premove", ["b7", "c8"]);
  await white.type("Nf3");
  await white.seesPiece("black bishop", "b7");
  await black.touch("e5", "e4");
  await white.type("Bb5");
  await black.sees("Your move");
  await black.seesMarked("premove", []);
  await white.touch("e1", "h1");
  await black.type("Nc6");
  await black.seesPiece("white king", "g1");
  await black.type("Be7");
  await black.touch("b7", "c6");
  await white.type("Bxc6");
  await white.seesPiece("black bishop", "c6");
  await white.type("d3");
  await black.click("e8", "h8");
  await spectator.seesMoves(
    "e4 d5 exd5 c6 dxc6 Nf6 cxb7 e5 Nf3 Bxb7 Bb5+ Nc6 O-O Be7 Bxc6+ Bxc6 d3 O-O",
  );

  await site().whileLocked(async () => {
    await white.type("h3");
    await white.sees("database is locked");
  });
  await white.sees("Your move");
  assert.doesNotMatch(await white.page.content(), /database is locked/);

  await white.press("Sign out");
  await white.sees("A scored game of yours is in progress");
  await white.pose("warning");
  await white.press("Cancel");
  await white.page.getByRole("link", { name: "Lucena", exact: true }).click();
  await white.press("Find an opponent");
  await white.sees("A timed game of yours is under way");
  await white.press("Cancel");
  await white.choose("Lucena");
  await white.press("Play Lucena");
  await white.sees("A timed game of yours is under way");
  await white.page.getByRole("link", { name: "Back to the game" }).click();
  await white.sees("Your move");
});

test("on phones: swipes, double taps, and what must be in sight", async () => {
  const players = await site().match(SMALL_PHONE);
  const [white, black] = players;
  await black.page.setViewportSize(LANDSCAPE);
  await playMoves(white, black, "e4 e5");

  await white.sees("Your move");
  await white.touch("d2");
  await white.swipeUpFrom("d4");
  await eventually(() => white.page.evaluate("scrollY > 0"), true);
  await white.page.evaluate("scrollTo(0, 0)");
  await white.seesMarked("selected", ["d2"]);
  await white.touch("d3");
  await black.seesMoves("e4 e5 d3");

  for (const [from, to] of [players, [black, white] as const]) {
    await from.enter("Message", "Shall we call it a day?");
    await from.sees("Shall we call it a day?", from.page.getByRole("log"));
    await from.press("Take back");
    await to.page.evaluate("scrollTo(0, 0)");
    await to.sees("asks to take back");
    await from.enter("Message", "Please");
    await to.sees(": Please", to.page.locator(".headline"));
    await to.hasInSight(".board, .clock, .headline button, .unread", 6);
    await to.seesApart(".board, .player-bar, .unread");
    await to.pose(to === white ? "offer" : "offer-landscape", { fullPage: false });
    await to.press("Decline");
  }

  await black.page.setViewportSize({ width: 667, height: 331 });
  await black.page.evaluate("scrollTo(0, 0)");
  await black.hasInSight(".board, .clock", 3);
  const [sheet] = await black.boxes(".sheet");
  assert(sheet && sheet.width > 140, "the moves are squeezed");
  await black.pose("small-landscape", { fullPage: false });
  await black.page.setViewportSize(LANDSCAPE);

  await white.press("Resign");
  await white.pressTwice("Yes, resign", "Rematch");
  await black.sees("Black wins by resignation");
  await Promise.all(players.map((player) => player.press("Review")));
  await Promise.all(players.map((player) => player.sees("Accuracy")));
  await black.pose("review-landscape", { fullPage: false });
  await black.enter("Message", "Good game");
  await white.sees("Chat: Good game");
  await white.hasInSight(".board, .unread", 2);
  await white.seesApart(".board, .unread");
  await white.pose("review-chat", { fullPage: false });
  await black.press("Close the review");
  await black.press("Rematch");
  await white.sees("offers a rematch");
  await white.hasInSight(".headline button", 2);
  await white.seesApart(".board, .headline");
  await white.pose("review-small", { fullPage: false });
  await white.press("Close the review");
  await black.press("Withdraw rematch");
  await white.page.getByText("offers a rematch").waitFor({ state: "detached" });
  await black.page.getByRole("link", { name: "New game" }).click();
  await white.sees("Your opponent has left.");

  await black.page.setViewportSize({ width: 320, height: 553 });
  await black.page.locator("header .name").click();
  await black.sees("Rank");
  const heights = (await black.boxes(".figures dd")).map(({ height }) => height);
  assert(heights.length === 5 && Math.max(...heights) < 40, `${heights}`);
  await black.pose("own-page");
});

test("another game moves nothing on the page, and a rematch warns of it", async () => {
  const players = await site().match(SMALL_PHONE);
  const [white, black] = players;

  // A question about resigning does not outlast the moves that it was asked at.
  await playMoves(white, black, "e4 e5");
  await white.press("Resign");
  await black.press("Take back");
  await white.press("Accept");
  await playMoves(black, white, "e6 h4 d5 Nf3 c5 Be2 Nc6");
  await white.sees("Offer draw");

  // The rook is one of the king's targets, so a swipe from it scrolls too.
  await white.sees("Your move");
  await white.page.evaluate("scrollTo(0, 0)");
  await white.touch("e1");
  await white.swipeUpFrom("h1");
  await eventually(() => white.page.evaluate("scrollY > 0"), true);
  await white.touch("e1", "h1");
  await black.seesMoves("e4 e6 h4 d5 Nf3 c5 Be2 Nc6 O-O");

  const layout = async () => {
    await black.page.evaluate("scrollTo(0, 0)");
    return black.boxes(".board, .headline");
  };
  const before = await layout();
  const terms = { variant: "chess", clock: { initial: 1800, increment: 0 } };
  for (const player of players) {
    await site().post(player, "/api/games", { terms, strength: { level: 0 }, side: "white" });
  }
  await white.press("Resign");
  await white.press("Yes, resign");
  await black.sees("Your game with Lucena level 0 is on");
  assert.deepEqual(await layout(), before);
  await black.pose("another-game", { fullPage: false });

  await white.press("Rematch");
  await white.sees("A timed game of yours is under way");
  await white.press("Play another anyway");
  await black.press("Accept");
  await black.sees("A timed game of yours is under way");
  await black.press("Cancel");
  await black.press("Decline");
  await white.sees("Black declines the rematch");
  await black.page.getByRole("link", { name: "Go to it" }).click();
  await black.sees("Lucena level 0", black.page.locator(".player-bar"));
});

test("what a visitor asked for is done once they have signed up", async () => {
  const [ada, bruno] = [await site().visit(DESKTOP), await site().visit(DESKTOP)];
  await ada.choose("Anyone");
  await ada.signUp("Ada", "Find an opponent");
  await ada.sees("Looking for an opponent");
  await bruno.signUp("Bruno", "Join");
  await bruno.sees("Ada", bruno.page.locator(".player-bar.top"));
});

test("in the club: joining, signing in, finding members and changing a password", async () => {
  const ada = await site().member("Ada", DESKTOP);
  await ada.press("Find an opponent");
  await ada.sees("Ada", ada.page.getByLabel("Waiting to play"));
  await ada.press("Sign out");
  await ada.press("Sign up");
  await ada.sees("2 to 20 letters");
  await ada.submitAccount("Ada", "Sign up");
  await ada.sees("That name is taken.");
  await ada.pose("sign-up");
  await ada.press("I already have an account");
  await ada.sees("Welcome back");
  assert.doesNotMatch(await ada.page.content(), /is taken/);
  await ada.submitAccount("Ada", "Sign in");
  await ada.sees("Ada", ada.page.locator("header"));
  assert.doesNotMatch(await ada.page.content(), /signed out/);
  await ada.choose("No clock");
  await ada.press("Find an opponent");

  // A guest's game goes on under their name, whether they sign up or sign in.
  const guest = await site().visit(DESKTOP);
  const ownBar = guest.page.locator(".player-bar.bottom");
  await guest.choose("White");
  await guest.choose("No clock");
  await guest.press("Play Lucena");
  await guest.sees("Guest", ownBar);
  await guest.signUp("प्रज्ञा");
  await guest.sees("प्रज्ञा", ownBar);
  await guest.press("Sign out");
  await guest.page.getByRole("link", { name: "Lucena", exact: true }).click();
  await guest.press("Play Lucena");
  await guest.sees("Guest", ownBar);
  await guest.press("Sign in");
  await guest.submitAccount("प्रज्ञा", "Sign in");
  await guest.sees("प्रज्ञा", ownBar);
  await guest.click("e2", "e4");
  await guest.page.getByRole("list", { name: "Moves" }).getByText("e4").waitFor();

  await guest.page.getByRole("link", { name: "Lucena", exact: true }).click();
  await guest.press("Join");
  await ada.sees("प्रज्ञा", ada.page.locator(".player-bar.top"));

  await ada.page.goto("/");
  await ada.page.getByRole("link", { name: "All members" }).click();
  await ada.pose("members");
  await ada.page.getByLabel("Find a member").fill("ad");
  await eventually(() => ada.page.getByRole("listitem").allTextContents(), ["1Ada1000"]);
  await ada.page.getByRole("listitem").getByRole("link").click();
  await ada.press("Change password");
  await ada.page.getByLabel("Current password").fill("a long password");
  await ada.enter("New password", "a longer password");
  await ada.sees("Your password has been changed");
});
