// What is on view, the controls that change it, and the address that remembers it.

import { drawGraph, drawPlayers, drawVerdict, spotOnGraph } from "#analysis";
import { drawBoard } from "#board";
import { games, grow, isHeldBack, mainSpot, moverOf, puzzlesOf, title } from "#data";
import { byId } from "#elements";
import { drawMoves, markMove } from "#notation";
import { Puzzle } from "#retry";
import { drawSummary, summary } from "#summary";

/** @import { Game, Spot } from "#data" */

/** One game on view, either to step through or with one of its errors to try again. */
class View {
  /** @type {Puzzle | null} */
  puzzle = null;

  /** @param {Game} game */
  constructor(game) {
    this.tree = grow(game);
    this.spot = this.tree.main[0];
    this.flipped = game.side === 1;
    drawPlayers(this.tree, this.retry);
    drawMoves(this.tree, this.pick);
    byId("next-error").toggleAttribute("disabled", !this.nextError());
  }

  /** @param {Spot} spot */
  go = (spot) => {
    const { tree, flipped } = this;
    const isSameMove = spot.ply === this.spot.ply && spot !== mainSpot(tree, spot.ply);
    this.spot = spot;
    this.setPuzzle(null);
    drawBoard({ tree, spot, flipped });
    drawGraph(tree, spot.ply, flipped);
    if (!isSameMove) drawVerdict(tree, mainSpot(tree, spot.ply), this);
    markMove(spot);
  };

  /**
   * On a phone the moves and the graph lie below the first screen, which has the board and the reason.
   * @param {Spot} spot
   */
  pick = (spot) => {
    this.go(spot);
    scrollTo(0, 0);
  };

  /** @param {Spot} error */
  retry = (error) => {
    this.pick(error);
    this.setPuzzle(new Puzzle(this.tree, error, this));
    this.flipped = this.puzzle?.flipped ?? false;
    this.puzzle?.draw();
  };

  /** @param {Spot} error */
  reveal = (error) => {
    error.isUnsolved = false;
    this.go(error);
  };

  /** @param {Puzzle | null} puzzle */
  setPuzzle(puzzle) {
    this.puzzle = puzzle;
    byId("analysis").hidden = puzzle !== null;
    byId("puzzle").hidden = puzzle === null;
    byId("board").classList.toggle("playable", puzzle !== null);
    const aside = this.tree.asides.indexOf(this.spot);
    const rest = `${aside < 0 ? "" : `&aside=${aside}`}${puzzle ? "&try" : ""}`;
    setAddress(`#game=${this.tree.game.number}&ply=${this.spot.ply}${rest}`);
  }

  /** The next error, going round to the first. With a side to see it from, only that side's. */
  nextError() {
    const { main, game } = this.tree;
    const own = main.filter((spot) => spot.fault && moverOf(spot) === (game.side ?? moverOf(spot)));
    const errors = this.puzzle ? puzzlesOf(this.tree, moverOf(this.spot)) : own;
    return errors.find(({ ply }) => ply > this.spot.ply) ?? errors[0];
  }

  goToNextError() {
    const error = this.nextError();
    if (error) (this.puzzle ? this.retry : this.go)(error);
  }

  /** @param {"previous" | "next"} direction */
  step(direction) {
    const { puzzle } = this;
    const to = this.spot[direction] ?? this.spot;
    if (!puzzle) return this.go(isHeldBack(this.tree, to) ? this.spot : to);
    if (puzzle.tried) puzzle.show(puzzle.spot[direction] ?? puzzle.spot);
  }

  flip() {
    this.flipped = !this.flipped;
    if (!this.puzzle) return this.go(this.spot);
    this.puzzle.flipped = this.flipped;
    this.puzzle.draw();
  }

  retryHere() {
    const spot = mainSpot(this.tree, this.spot.ply);
    if (spot.fault?.tries.length) this.retry(spot);
  }
}

/** @type {{id?: string, key: string, act: (view: View) => void}[]} */
const CONTROLS = [
  { id: "first", key: "home", act: (view) => view.go(view.tree.main[0]) },
  { id: "previous", key: "arrowleft", act: (view) => view.step("previous") },
  { id: "next", key: "arrowright", act: (view) => view.step("next") },
  { id: "last", key: "end", act: (view) => view.go(mainSpot(view.tree, Infinity)) },
  { id: "next-error", key: "e", act: (view) => view.goToNextError() },
  { id: "flip", key: "f", act: (view) => view.flip() },
  { key: "t", act: (view) => view.retryHere() },
  { key: "a", act: (view) => view.reveal(mainSpot(view.tree, view.spot.ply)) },
  { key: "escape", act: (view) => view.go(mainSpot(view.tree, view.spot.ply)) },
];

const chooser = /** @type {HTMLSelectElement} */ (byId("games"));
/** @type {View | null} */
let view = null;
/** The address that the page itself last set, which needs no following. */
let ownAddress = "";

/**
 * Moves replace each other in the browser's history, so that Back leads to the last game or summary.
 * @param {string} address
 */
function setAddress(address) {
  ownAddress = address;
  location.replace(address);
}

/**
 * @param {string} heading
 * @param {string[]} details
 */
function setHeading(heading, details) {
  document.title = heading;
  byId("title").textContent = heading;
  byId("details").textContent = details.filter(Boolean).join(" · ");
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const named = games.find(({ number }) => `${number}` === address.get("game"));
  const game = named ?? (summary ? undefined : games[0]);
  ownAddress = location.hash;
  byId("report").hidden = !game;
  byId("summary").hidden = !summary || Boolean(game);
  byId("to-summary").hidden = !summary || !game;
  chooser.value = `${game?.number ?? ""}`;
  if (!game) {
    view = null;
    const count = `${games.length} ${games.length === 1 ? "game" : "games"}`;
    return summary && setHeading(summary.player, [`A summary of ${count}`]);
  }
  setHeading(title(game), [game.opening, ...game.details]);
  view = new View(game);
  view.go(mainSpot(view.tree, Number(address.get("ply"))));
  const aside = view.tree.asides[Number(address.get("aside") ?? -1)];
  if (aside && isHeldBack(view.tree, aside)) view.reveal(view.spot);
  if (aside) view.go(aside);
  if (address.has("try")) view.retryHere();
}

for (const { id, act } of CONTROLS) {
  if (id) byId(id).onclick = () => view && act(view);
}
document.onkeydown = (event) => {
  const control = CONTROLS.find(({ key }) => key === event.key.toLowerCase());
  const isTyping = event.target instanceof HTMLInputElement;
  if (!view || !control || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  control.act(view);
};
byId("graph").onclick = (event) => view?.pick(spotOnGraph(view.tree, event));
byId("board").onpointerdown = (event) => {
  byId("board").setPointerCapture(event.pointerId);
  view?.puzzle?.press(event);
};
byId("board").onpointermove = (event) => view?.puzzle?.drag(event);
byId("board").onpointerup = (event) => view?.puzzle?.release(event);

if (summary) {
  drawSummary(summary);
  chooser.add(new Option("Choose a game", ""));
}
for (const game of games)
  chooser.add(new Option(`${game.number}. ${title(game)}`, `${game.number}`));
chooser.hidden = chooser.length < 2;
chooser.onchange = () => location.assign(`#game=${chooser.value}`);
window.onhashchange = () => {
  if (location.hash === ownAddress) return;
  followAddress();
  if (view) scrollTo(0, 0);
};
followAddress();
