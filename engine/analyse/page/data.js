// The games that html.rs writes into the page, and the tree of positions that is grown from one.

/**
 * @typedef {"inaccuracy" | "mistake" | "blunder"} Judgement
 *
 * @typedef {[san: string, from: number, to: number, changes: string]} Step A move. Squares run from
 * 0 for a1 to 63 for h8, and each change is a square in two digits and its new letter or dot.
 *
 * @typedef {object} Worth
 * @property {string} evaluation
 * @property {number} chances White's, in percent.
 *
 * @typedef {object} Try The answer to a move that is tried in place of an error.
 * @property {"best" | "good" | "bad"} verdict
 * @property {string} words
 * @property {number} also A square that also stands for its destination, such as the castling rook's.
 * @property {[Step, ...Step[]]} line The move, and what follows.
 *
 * @typedef {object} Fault
 * @property {Judgement} judgement
 * @property {string} reason
 * @property {Step[]} punishment
 * @property {Step[]} better
 * @property {Try[]} tries Every legal move, or none if it is the error of a player's opponent.
 *
 * @typedef {object} WrittenMove
 * @property {Step} step
 * @property {number[]} [glyphs]
 * @property {string} [comment]
 * @property {string | null} [clock]
 * @property {WrittenLine[]} [variations]
 * @property {{worth: Worth, fault: Fault | null}} [review] Only the main line has it.
 *
 * @typedef {object} WrittenLine
 * @property {string} introduction
 * @property {WrittenMove[]} moves
 * @property {string} afterword
 *
 * @typedef {object} Player
 * @property {string} name
 * @property {string | null} rating
 * @property {number | null} accuracy
 * @property {[number, number, number]} errors Inaccuracies, mistakes and blunders.
 *
 * @typedef {object} Game
 * @property {number} number
 * @property {string} result
 * @property {string[]} details
 * @property {string} opening
 * @property {number | null} side The side that it is seen from: 0 for White and 1 for Black.
 * @property {[Player, Player]} players
 * @property {string} board At the start: a letter or a dot for each square.
 * @property {Record<string, string>} fairies What each fairy piece is, by its capital letter.
 * @property {number[]} goals The squares on which a king wins.
 * @property {number} turn At the start: twice the move's number, plus the side to move.
 * @property {Worth} worth At the start.
 * @property {WrittenLine} line
 *
 * @typedef {object} Spot A position on one of a game's lines.
 * @property {string} board
 * @property {number} turn
 * @property {WrittenMove | null} move The move that led here.
 * @property {number} ply The move of the main line that it is, or that its line belongs to.
 * @property {Spot | null} previous
 * @property {Spot | null} next
 * @property {{written: WrittenLine, spots: Spot[]}[]} variations
 * @property {Spot[]} better
 * @property {Spot[]} punishment
 *
 * @typedef {object} Tree
 * @property {Game} game
 * @property {[Spot, ...Spot[]]} main
 * @property {Spot[]} asides All the other spots, in an order that addresses refer to.
 */

export const ERRORS = {
  inaccuracy: { symbol: "?!", plural: "inaccuracies", phrase: "an inaccuracy" },
  mistake: { symbol: "?", plural: "mistakes", phrase: "a mistake" },
  blunder: { symbol: "??", plural: "blunders", phrase: "a blunder" },
};

/** @type {Game[]} */
export const games = [...document.querySelectorAll("script.game")].map((block) =>
  JSON.parse(block.textContent),
);

/** @param {Game} game */
export const title = ({ players, result }) => `${players[0].name} – ${players[1].name}, ${result}`;

/** @param {Spot} spot */
export const faultOf = (spot) => spot.move?.review?.fault ?? null;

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
  main.filter((spot) => moverOf(spot) === side && faultOf(spot)?.tries.length);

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
    const letters = [...previous.board];
    for (const [, square, letter] of move.step[3].matchAll(/(\d\d)(.)/gu)) {
      letters[Number(square)] = letter ?? ".";
    }
    const [board, turn] = [letters.join(""), previous.turn + 1];
    /** @type {Spot} */
    const spot = { ...bare(), board, turn, move, ply: ply ?? index + 1, previous };
    if (index > 0) previous.next = spot;
    previous = spot;
    return spot;
  });
}

/** @param {Step[]} steps */
export const unwritten = (steps) => steps.map((step) => ({ step }));

/**
 * @param {Game} game
 * @returns {Tree}
 */
export function grow(game) {
  /** @type {Spot} */
  const start = {
    ...bare(),
    board: game.board,
    turn: game.turn,
    move: null,
    ply: 0,
    previous: null,
  };
  const played = follow(start, game.line.moves);
  start.next = played[0] ?? null;
  const asides = [...played];
  // The loop also reaches the spots that it appends, and so their variations in turn.
  for (const spot of asides) {
    const [before, fault] = [spot.previous ?? start, faultOf(spot)];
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
