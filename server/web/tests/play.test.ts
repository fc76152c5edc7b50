import assert from "node:assert/strict";
import { test } from "node:test";
import { DEPTH_RATINGS } from "../src/protocol";
import { DESKTOP, PHONE, siteForEachTest } from "./site";
import { byColour, eventually, playMoves } from "./visitor";

const site = await siteForEachTest();

test("two players are paired, chat and play to mate, while a spectator follows", async () => {
  const [ada, bruno] = [await site().visit(DESKTOP), await site().visit(PHONE)];
  const spectator = await site().visit(DESKTOP);
  await ada.signUp("Ada");
  await bruno.signUp("Bruno");
  await ada.press("Find an opponent");
  await ada.press("Cancel");
  await ada.press("Find an opponent");
  await bruno.sees("Ada", bruno.page.getByLabel("Waiting to play"));
  await bruno.pose("lobby");
  await spectator.pose("lobby");
  await bruno.press("Find an opponent");
  const [white, black] = await byColour(ada, bruno);
  await spectator.page.getByLabel("Games in progress").getByRole("link").click();

  // Legal targets, and the reason for a refusal.
  await white.touch("g1");
  await white.seesMarked("target", ["f3", "h3"]);
  await white.touch("g3");
  await white.seesMarked("target", []);
  await white.enter("Message", "Hello");
  await white.sees("Hello");
  assert.equal(await white.page.getByRole("alert").count(), 0, "the piece was only put down");
  await white.drag("g1", "g3");
  await white.sees(/knight/, white.page.getByRole("alert"));
  await black.enter("Type a move", "e5");
  await black.sees("It is not your turn.");

  // Légal's mate, by clicking, dragging and typing.
  await white.click("e2", "e4");
  await black.drag("e7", "e5");
  await white.type("Nf3");
  await black.type("d7d6");
  await white.drag("f1", "c4");
  await black.click("c8", "g4");
  await spectator.seesMarked("last", ["c8", "g4"]);

  const markup = "<img src=x> <b>Good luck!</b>";
  await white.enter("Message", markup);
  await black.sees(markup);
  await black.enter("Message", "You too");
  await white.sees("You too");
  await white.page.reload();
  await white.seesMoves("e4 e5 Nf3 d6 Bc4 Bg4");
  await white.sees(markup);
  await white.sees("You too");
  assert.equal(await white.page.getByRole("log").locator("img, b").count(), 0);

  // Looking back changes nothing for the players, and the game goes on meanwhile.
  await spectator.press("e4");
  await spectator.seesPiece("white knight", "g1");
  await white.click("b1", "c3");
  await black.click("g7", "g6");
  await white.click("f3", "e5");
  await black.click("g4", "d1");
  await white.click("c4", "f7");
  await spectator.seesMoves("e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+");
  await spectator.seesMarked("last", ["e2", "e4"]);
  await spectator.page.keyboard.press("End");
  await spectator.seesMarked("check", ["e8"]);
  await black.page.locator(".bottom .captured").getByLabel("white queen").waitFor();
  await white.sees("1 watching");
  await Promise.all([ada.pose("game"), bruno.pose("game")]);
  assert.equal(await spectator.page.getByRole("button", { name: "Review" }).count(), 0);
  await black.click("e8", "e7");
  await white.type("Nd5#");

  for (const visitor of [white, black, spectator]) await visitor.sees("White wins by checkmate");
  await white.sees("1030", white.page.locator("header"));
  await black.sees("980", black.page.locator("header"));
  await Promise.all([ada.pose("mate"), bruno.pose("mate")]);
  assert.doesNotMatch(await spectator.page.content(), /Good luck|You too|Resign/);
  assert.match(await spectator.download("PGN"), /Nd5#[^-]*1-0\s*$/);

  assert.match(await spectator.download("PGN"), /\[ECO "C41"\][^*]*\[Opening "Philidor Defense/);
  await spectator.sees("Philidor Defense");

  const [winner, loser] = white === ada ? ["Ada", "Bruno"] : ["Bruno", "Ada"];
  await spectator.page.getByRole("link", { name: "Lucena" }).click();
  const leaders = spectator.page.getByLabel("Leaderboard").getByRole("listitem");
  await eventually(() => leaders.allTextContents(), [`1${winner}1030`, `2${loser}980`]);
  await leaders.getByRole("link", { name: winner }).click();
  await spectator.sees("White wins by checkmate +30");
  await spectator.pose("player");
});

test("friends meet by a link, outlast a crash, promote, take back and play again", async () => {
  const cleo = await site().visit(DESKTOP);
  await cleo.signUp("Cleo");
  await cleo.choose("A friend");
  await cleo.choose("Three-check");
  await cleo.choose("Custom");
  await cleo.page.getByLabel("Minutes each").fill("7.5");
  await cleo.press("Create a link");
  const link = await cleo.page.getByLabel("The link").inputValue();
  await cleo.pose("challenge");
  const dmitri = await site().visit(PHONE, link);
  await dmitri.sees("7.5+3 · Three-check");
  await dmitri.signUp("Дмитрий_Константинов", "Sign up to accept");
  const [white, black] = await byColour(cleo, dmitri);

  await playMoves(white, black, "e4 d5 exd5 c6 dxc6 Nf6 cxb7");
  await black.sees("Your move");
  await site().kill();
  await black.sees("Reconnecting");
  await black.click("e7", "e6");
  await site().start();
  await white.seesMoves("e4 d5 exd5 c6 dxc6 Nf6 cxb7 e6");

  await white.click("b7", "a8");
  await white.pose("promotion");
  await white.press("white knight");
  await black.seesPiece("white knight", "a8");
  await white.press("Take back");
  await black.sees("asks to take back");
  await black.pose("takeback");
  await black.press("Accept");
  await white.seesPiece("black rook", "a8");
  await white.type("Bb5+");
  await black.sees("Checks 1/3");
  assert.match(await white.download("PGN for Lichess"), /\[Variant "Three-check"\]/);

  await black.press("Mute");
  await black.sees("You have muted");
  await white.enter("Message", "Resign!");
  await white.sees("Resign!");
  await white.press("Offer draw");
  await black.press("Decline");
  await white.sees("Black declines the draw.");
  assert.doesNotMatch(await black.page.content(), /Resign!/);

  await black.press("Resign");
  await black.press("Yes, resign");
  await white.sees("White wins by resignation");
  await black.press("Rematch");
  await white.press("Accept");
  await black.sees("Your move");
  assert(await black.isWhite());
  await white.press("Abort");
  await black.sees("The game was aborted");
});

test("a guest plays Lucena on a phone, and finds the way back to the game", async () => {
  const guest = await site().visit(PHONE);
  await guest.choose("King of the Hill");
  await guest.choose("White");
  const strength = guest.page.getByLabel("Strength");
  await strength.selectOption("A fixed depth");
  await guest.sees(`Depth 6 plays at about Elo ${DEPTH_RATINGS[5]}.`);
  await guest.page.getByLabel("Depth in half-moves").fill("13");
  await guest.sees(`Depth 13 plays above Elo ${DEPTH_RATINGS[11]}.`);
  await guest.pose("depth");
  await strength.selectOption("Level 2 (Elo 850)");
  await guest.press("Play Lucena");
  await guest.seesMarked("hill", ["d4", "d5", "e4", "e5"]);
  await guest.click("e2", "e3");
  await guest.page.getByRole("list", { name: "Moves" }).getByRole("button").nth(1).waitFor();
  await guest.sees("Lucena level 2");
  await guest.pose("engine");

  await guest.page.getByRole("link", { name: "Lucena", exact: true }).click();
  await guest.page.getByRole("link", { name: "Return to it" }).click();
  await guest.press("Take back");
  await guest.seesPiece("white pawn", "e2");
  await guest.press("Abort");
  await guest.sees("The game was aborted");
  await guest.page.goto("/");
  await guest.sees("The game was aborted", guest.page.getByLabel("Your last games"));
  await guest.page.goto("/games/99");
  await guest.sees("There is no such game.");
});
