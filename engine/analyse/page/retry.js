// "Try again": the position before an error, with the answer hidden. Whatever move is made on the
// board is looked up among the answers that came with the game.

import { drawBoard, pointAt } from "#board";
import {
  ERRORS,
  follow,
  moverOf,
  movesOf,
  puzzlesOf,
  sideName,
  squareNamed,
  squaresOf,
} from "#data";
import { button, byId, html } from "#elements";
import { markMove, numbered, writeLine } from "#notation";

/** @import { Spot, Tree } from "#data" */
/** @import { Try } from "../../../server/web/src/protocol.js" */
/** @import { Go } from "#notation" */

/** @param {Try} answer */
const sanOf = ({ frame }) => frame.played?.san ?? "";

export class Puzzle {
  /** The square of the piece that has been picked up, or -1. */
  selected = -1;
  /** @type {Try[]} The moves that a drop could mean, as for a promotion. */
  choices = [];
  /** @type {{answer: Try, spots: Spot[]} | null} */
  tried = null;
  /** Whether the last piece was dragged to where it cannot go. */
  isRefused = false;

  /**
   * @param {Tree} tree
   * @param {Spot} error
   * @param {{go: Go, retry: Go, reveal: Go}} exits
   */
  constructor(tree, error, exits) {
    this.tree = tree;
    this.error = error;
    this.exits = exits;
    this.tries = error.fault?.tries ?? [];
    this.flipped = moverOf(error) === 1;
    // Without its own error's arrows and marks, which would give the answer away.
    this.start = { ...(error.previous ?? error), better: [], punishment: [], next: null };
    /** @type {Spot} */
    this.spot = this.start;
  }

  /** @param {Spot} spot */
  show(spot) {
    this.spot = spot;
    if (spot === this.start) this.tried = null;
    this.selected = -1;
    this.choices = [];
    this.isRefused = false;
    this.draw();
  }

  /** @param {Try} answer */
  play(answer) {
    const spots = follow(this.start, movesOf(answer), this.error.ply);
    this.tried = { answer, spots };
    if (answer.verdict !== "bad") this.error.isUnsolved = false;
    this.show(spots[0] ?? this.start);
  }

  /** @param {number} square */
  movesTo(square) {
    return this.tries.filter(({ frame, spellings }) => {
      const [from, to] = squaresOf(frame);
      const spelt = spellings.map((move) => squareNamed(move.slice(2)));
      return from === this.selected && [to, ...spelt].includes(square);
    });
  }

  /**
   * Returns whether the selected piece can go there.
   * @param {number} square
   */
  drop(square) {
    this.choices = this.movesTo(square);
    const [only, another] = this.choices;
    if (only && !another) this.play(only);
    else this.draw();
    return only !== undefined;
  }

  /** @param {PointerEvent} event */
  press(event) {
    const { square } = pointAt(event, this.flipped);
    if (this.tried || this.isRefused) this.show(this.start);
    if (square !== this.selected && this.drop(square)) return;
    // A piece with no legal move is picked up too, so that its drag gets an answer.
    const own = moverOf(this.error) === 1 ? /[a-z]/ : /[A-Z]/;
    this.selected = own.test(this.start.board.charAt(square)) ? square : -1;
    this.draw();
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const piece = byId("board").querySelector(`[data-square="${this.selected}"]`);
    if (!piece || event.buttons !== 1 || this.choices.length) return;
    const { x, y } = pointAt(event, this.flipped);
    piece.setAttribute("x", `${x - 0.5}`);
    piece.setAttribute("y", `${y - 0.5}`);
    byId("board").append(piece);
  }

  /** @param {PointerEvent} event */
  release(event) {
    const { square } = pointAt(event, this.flipped);
    if (this.selected < 0 || this.choices.length) return;
    if (square !== this.selected && !this.drop(square)) {
      this.selected = -1;
      this.isRefused = square >= 0;
    }
    this.draw();
  }

  draw() {
    const { tree, spot, flipped, selected, tried } = this;
    const targets = [...spot.board].flatMap((_, square) =>
      this.movesTo(square).length ? square : [],
    );
    const isAnswered = tried !== null && spot === tried.spots[0];
    const mark = isAnswered ? tried.answer.verdict : "";
    const arrow = mark === "bad" ? tried?.spots[1] : undefined;
    drawBoard({ tree, spot, flipped, selected, targets, mark, arrow });
    byId("question").replaceChildren(...this.question());
    byId("answer").replaceChildren(...this.answer());
    byId("onward").replaceChildren(...this.onward());
    markMove(spot);
  }

  question() {
    const side = moverOf(this.error);
    const all = puzzlesOf(this.tree, side);
    const { phrase } = ERRORS[this.error.fault?.judgement ?? "mistake"];
    return [
      html("small", "progress", `${all.indexOf(this.error) + 1} of ${all.length}`),
      html("strong", "", `Find a better move for ${sideName(side)}`),
      html("p", "", `In the game, ${numbered(this.error)} was ${phrase}.`),
    ];
  }

  answer() {
    /** @param {Try} answer */
    const choice = (answer) => button("choice", () => this.play(answer), sanOf(answer));
    if (this.choices.length) return [html("p", "", "Which move?"), ...this.choices.map(choice)];
    if (this.tried) {
      const { answer, spots } = this.tried;
      const line = writeLine(spots, (spot) => this.show(spot));
      return [html("p", `words ${answer.verdict}`, answer.text), html("p", "", line)];
    }
    const typed = document.createElement("input");
    Object.assign(typed, { id: "typed", size: 7, autocomplete: "off", spellcheck: false });
    typed.onchange = () => this.playTyped(typed);
    const refusal = this.isRefused ? [html("p", "words bad", "That move is not legal.")] : [];
    return [...refusal, html("label", "", "Move a piece on the board, or type a move: ", typed)];
  }

  /** @param {HTMLInputElement} input */
  playTyped(input) {
    /** @param {string} text */
    const plain = (text) => text.replace(/[\s+#=x!?-]/g, "").replaceAll("0", "O");
    /** @param {(text: string) => string} form */
    const matches = (form) =>
      this.tries.filter((answer) => form(sanOf(answer)) === form(input.value));
    const [found] = [...matches(plain), ...matches((text) => plain(text).toLowerCase())];
    input.onchange = found ? null : input.onchange;
    if (found) return this.play(found);
    input.setCustomValidity("There is no such move here.");
    input.reportValidity();
    input.oninput = () => input.setCustomValidity("");
  }

  onward() {
    const { go, retry, reveal } = this.exits;
    const next = puzzlesOf(this.tree, moverOf(this.error)).find(({ ply }) => ply > this.error.ply);
    const isSolved = this.tried !== null && this.tried.answer.verdict !== "bad";
    const leave = () => go(this.error.previous ?? this.error);
    return [
      ...(this.tried ? [button("", () => this.show(this.start), "Try another move")] : []),
      button("", () => reveal(this.error), "Show the answer"),
      next
        ? button(isSolved ? "again" : "", () => retry(next), "Next error")
        : button(isSolved ? "again" : "", leave, "Back to the game"),
    ];
  }
}
