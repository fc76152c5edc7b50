// The board, and the players' names and clocks on either side of it.

import { lessonOf, mainSpot, markOf, moverOf, squaresOf } from "#data";
import { byId, html, svg } from "#elements";

/** @import { Spot, Tree } from "#data" */

/**
 * @typedef {object} Scene
 * @property {Tree} tree
 * @property {Spot} spot
 * @property {boolean} flipped
 * @property {string} [mark] The class of the last move's squares.
 * @property {Spot} [arrow] The spot whose move is drawn as an arrow.
 * @property {number} [selected]
 * @property {number[]} [targets]
 */

/**
 * @param {number} square
 * @param {boolean} flipped
 */
function corner(square, flipped) {
  const seen = flipped ? 63 - square : square;
  return { x: seen % 8, y: 7 - Math.floor(seen / 8), width: 1, height: 1 };
}

/**
 * Where a pointer is, in squares from the top left, and the square there if it is on the board.
 * @param {PointerEvent} event
 * @param {boolean} flipped
 */
export function pointAt({ clientX, clientY }, flipped) {
  const { left, top, width } = byId("board").getBoundingClientRect();
  const [x, y] = [((clientX - left) / width) * 8, ((clientY - top) / width) * 8];
  const seen = (7 - Math.floor(y)) * 8 + Math.floor(x);
  const isOnBoard = Math.min(x, y) >= 0 && Math.max(x, y) < 8;
  return { x, y, square: isOnBoard ? (flipped ? 63 - seen : seen) : -1 };
}

/**
 * @param {string} letter
 * @param {number} square
 * @param {Scene} scene
 */
function drawPiece(letter, square, { tree, flipped }) {
  const [kind, capital] = [letter.toLowerCase(), letter.toUpperCase()];
  const side = letter === kind ? "black" : "white";
  const place = { ...corner(square, flipped), class: side, "data-square": square };
  const description = tree.game.fairies[capital];
  if (!description) return svg("use", { ...place, href: `#piece-${kind}` });
  return svg(
    "svg",
    { ...place, viewBox: "0 0 100 100" },
    svg("title", {}, description),
    svg("circle", { cx: 50, cy: 50, r: 37 }),
    svg("text", { x: 50, y: 67, class: "fairy" }, capital),
  );
}

/**
 * @param {number} square
 * @param {Scene} scene
 */
function drawSquare(square, { tree, spot, flipped, mark, selected }) {
  const box = corner(square, flipped);
  const [file, rank] = [square % 8, Math.floor(square / 8)];
  const layers = [svg("rect", { ...box, class: (file + rank) % 2 ? "light" : "dark" })];
  if (tree.game.goals.includes(square)) layers.push(svg("rect", { ...box, class: "goal" }));
  if (squaresOf(spot.move?.frame).includes(square)) {
    layers.push(svg("rect", { ...box, class: `moved ${mark ?? markOf(spot)}` }));
  }
  if (square === selected) layers.push(svg("rect", { ...box, class: "selected" }));
  if (box.x === 0) {
    layers.push(svg("text", { x: 0.04, y: box.y + 0.2, class: "coordinate" }, `${rank + 1}`));
  }
  if (box.y === 7) {
    const name = "abcdefgh".charAt(file);
    layers.push(svg("text", { x: box.x + 0.85, y: 7.95, class: "coordinate" }, name));
  }
  return layers;
}

/**
 * @param {Spot | undefined} spot
 * @param {string} kind
 * @param {boolean} flipped
 */
function drawArrow(spot, kind, flipped) {
  const [from, to] = squaresOf(spot?.move?.frame).map((square) => corner(square, flipped));
  if (!from || !to) return [];
  const ends = { x1: from.x + 0.5, y1: from.y + 0.5, x2: to.x + 0.5, y2: to.y + 0.5 };
  return [svg("line", { ...ends, class: `arrow ${kind}` })];
}

/**
 * @param {number} side
 * @param {Scene} scene
 */
function drawSeat(side, { tree, spot }) {
  const { name, rating } = tree.game.players[side ? 1 : 0];
  const past = tree.main.slice(0, mainSpot(tree, spot.ply) === spot ? spot.ply + 1 : spot.ply);
  const clock = past.findLast((each) => moverOf(each) === side && each.move?.clock)?.move?.clock;
  const parts = [html("b", "seated", name), html("small", "rating", rating ?? "")];
  return clock ? [...parts, html("span", "clock", clock)] : parts;
}

/** @param {Scene} scene */
export function drawBoard(scene) {
  const { spot, flipped, arrow, targets = [] } = scene;
  const letters = [...spot.board];
  const dots = targets.map((square) => {
    const { x, y } = corner(square, flipped);
    const look = letters[square] === "." ? { r: 0.14, class: "dot" } : { r: 0.44, class: "ring" };
    return svg("circle", { cx: x + 0.5, cy: y + 0.5, ...look });
  });
  byId("board").replaceChildren(
    ...letters.flatMap((_, square) => drawSquare(square, scene)),
    ...letters.flatMap((letter, square) =>
      letter === "." ? [] : drawPiece(letter, square, scene),
    ),
    ...dots,
    ...drawArrow(lessonOf(spot).better[0], "advice", flipped),
    ...drawArrow(spot.punishment[0] ?? arrow, "threat", flipped),
  );
  byId("far-seat").replaceChildren(...drawSeat(flipped ? 0 : 1, scene));
  byId("near-seat").replaceChildren(...drawSeat(flipped ? 1 : 0, scene));
}
