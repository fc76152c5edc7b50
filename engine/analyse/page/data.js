// The games that html.rs writes into the page, and the tree of positions that is grown from one.

/** @import { Assessment, Frame, Praise, Review, ReviewedError, Try } from "../../../server/web/src/protocol.js" */

/**
 * @typedef {Pick<Frame, "fen"> & {played: {san: string, from: string, to: string} | null}} Step
 *
 * @typedef {object} WrittenMove
 * @property {Step} frame
 * @property {number[]} [glyphs]
 * @property {string} [comment]
 * @property {string | null} [clock]
 * @property {WrittenLine[]} [variations]
 *
 * @typedef {object} WrittenLine
 * @property {string} introduction
 * @property {WrittenMove[]} moves
 * @property {string} afterword
 *
 * @typedef {object} Player
 * @property {string} name
 * @property {string | null} rating
 *
 * @typedef {object} Game
 * @property {number} number
 * @property {string} result
 * @property {string[]} details
 * @property {string} opening
 * @property {number | null} side The side that it is seen from: 0 for White and 1 for Black.
 * @property {[Player, Player]} players
 * @property {Frame} start
 * @property {Record<string, string>} fairies What each fairy piece is, by its capital letter.
 * @property {number[]} goals The squares on which a king wins.
 * @property {number} turn At the start: twice the move's number, plus the side to move.
 * @property {WrittenLine} line
 * @property {Review} review Seen from one side, it has no tries at the errors of the other.
 *
 * @typedef {object} Spot A position on one of a game's lines.
 * @property {string} board A letter or a dot for each square, from 0 for a1 to 63 for h8.
 * @property {number} turn
 * @property {WrittenMove | null} move The move that led here.
 * @property {number} ply The move of the main line that it is, or that its line belongs to.
 * @property {Spot | null} previous
 * @property {Spot | null} next
 * @property {{written: WrittenLine, spots: Spot[]}[]} variations
 * @property {Spot[]} better
 * @property {Spot[]} punishment
 * @property {Assessment} [worth] Only the main line has this and the next three.
 * @property {ReviewedError} [fault]
 * @property {Praise} [praise]
 * @property {boolean} [isUnsolved] Whether it can be tried again, and its answer is still held back.
 *
 * @typedef {object} Tree
 * @property {Game} game
 * @property {[Spot, ...Spot[]]} main
 * @property {Spot[]} asides All the other spots, in an order that addresses refer to.
 */

export const ERRORS = {
  inaccuracy: { plural: "inaccuracies", phrase: "an inaccuracy" },
  mistake: { plural: "mistakes", phrase: "a mistake" },
  blunder: { plural: "blunders", phrase: "a blunder" },
};

/** @type {Game[]} */
export const games = [...document.querySelectorAll("script.game")].map((block) =>
  JSON.parse(block.textContent),
);

/** @param {Game} game */
export const title = ({ players, result }) => `${players[0].name} – ${players[1].name}, ${result}`;

/**
 * The class that colours a move.
 * @param {Spot} spot
 */
export const markOf = ({ fault, praise }) => fault?.judgement ?? (praise ? "best" : "");

/**
 * A game that has been won has a result, and no longer a score.
 * @param {Spot} spot
 */
export function scoreOf({ worth }) {
  if (worth?.score !== "#0") return worth?.score ?? "";
  return worth.chances > 50 ? "1–0" : "0–1";
}

/** @param {string} name */
export const squareNamed = (name) => name.charCodeAt(0) - 97 + 8 * (Number(name[1]) - 1);

/**
 * Where a move began and ended. A null move has no squares.
 * @param {Step | undefined} step
 */
export const squaresOf = (step) =>
  step?.played ? [step.played.from, step.played.to].map(squareNamed) : [];

/** @param {Step} step */
function boardOf({ fen }) {
  const [placement = ""] = fen.split(" ");
  const ranks = placement.replace(/\d/g, (run) => ".".repeat(Number(run))).split("/");
  return ranks.reverse().join("");
}

/**
 * The side that made the move to a spot.
 * @param {Spot} spot
 */
export const moverOf = (spot) => (spot.turn + 1) % 2;

/** @param {number} side */
export const sideName = (side) => (side ? "Black" : "White");

/**
 * @param {Tree} tree
 * @param {number} ply
 */
export const mainSpot = ({ main }, ply) => main[Math.min(ply, main.length - 1)] ?? main[0];

/**
 * The errors of one side that can be tried again.
 * @param {Tree} tree
 * @param {number} side
 */
export const puzzlesOf = ({ main }, side) =>
  main.filter((spot) => moverOf(spot) === side && spot.fault?.tries.length);

/**
 * What may be shown of an error.
 * @param {Spot} spot
 */
export function lessonOf({ fault, isUnsolved, punishment, better }) {
  const hint = isUnsolved ? fault?.hint : undefined;
  return {
    reason: (hint ?? fault)?.reason,
    punishment: punishment.slice(0, hint?.plies),
    better: isUnsolved ? [] : better,
  };
}

/**
 * Whether a spot is part of an answer that is held back.
 * @param {Tree} tree
 * @param {Spot} spot
 */
export function isHeldBack(tree, spot) {
  const error = mainSpot(tree, spot.ply);
  /** @param {Pick<Spot, "punishment" | "better">} lines */
  const hasIt = ({ punishment, better }) => [...punishment, ...better].includes(spot);
  return hasIt(error) && !hasIt(lessonOf(error));
}

/** @returns {Pick<Spot, "next" | "variations" | "better" | "punishment">} */
const bare = () => ({ next: null, variations: [], better: [], punishment: [] });

/**
 * The spots that some moves lead through.
 * @param {Spot} start
 * @param {WrittenMove[]} moves
 * @param {number} [ply] The move of the main line that they belong to, unless they are that line.
 */
export function follow(start, moves, ply) {
  let previous = start;
  return moves.map((move, index) => {
    const [board, turn] = [boardOf(move.frame), previous.turn + 1];
    /** @type {Spot} */
    const spot = { ...bare(), board, turn, move, ply: ply ?? index + 1, previous };
    if (index > 0) previous.next = spot;
    previous = spot;
    return spot;
  });
}

/** @param {Step[]} steps */
const unwritten = (steps) => steps.map((frame) => ({ frame }));

/**
 * A tried move, and what follows it.
 * @param {Try} answer
 */
export function movesOf({ frame, line, steps = [] }) {
  const sequel = steps.map(([from, to, fen], index) => ({
    fen,
    played: { san: line[index] ?? "", from, to },
  }));
  return unwritten([frame, ...sequel]);
}

/**
 * @param {Game} game
 * @returns {Tree}
 */
export function grow(game) {
  /** @type {Spot} */
  const start = {
    ...bare(),
    board: boardOf(game.start),
    turn: game.turn,
    move: null,
    ply: 0,
    previous: null,
  };
  const played = follow(start, game.line.moves);
  start.next = played[0] ?? null;
  const { assessments, faults, praise } = game.review;
  for (const spot of [start, ...played]) {
    spot.worth = assessments[spot.ply];
    spot.fault = faults.find(({ ply }) => ply === spot.ply);
    spot.isUnsolved = Boolean(spot.fault?.tries.length);
    spot.praise = praise?.find(({ ply }) => ply === spot.ply);
  }
  const asides = [...played];
  // The loop also reaches the spots that it appends, and so their variations in turn.
  for (const spot of asides) {
    const [before, fault] = [spot.previous ?? start, spot.fault];
    spot.better = follow(before, unwritten(fault?.better ?? []), spot.ply);
    spot.punishment = follow(spot, unwritten(fault?.punishment ?? []), spot.ply);
    spot.variations = (spot.move?.variations ?? []).map((written) => ({
      written,
      spots: follow(before, written.moves, spot.ply),
    }));
    const lines = [spot.better, spot.punishment, ...spot.variations.map(({ spots }) => spots)];
    for (const aside of lines.flat()) asides.push(aside);
  }
  return { game, main: [start, ...played], asides: asides.slice(played.length) };
}
