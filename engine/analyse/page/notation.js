// Moves as text that can be clicked, with an author's comments and variations running between them.

import { markOf, moverOf, scoreOf } from "#data";
import { button, byId, html } from "#elements";

/** @import { Spot, Tree } from "#data" */
/** @typedef {(spot: Spot) => void} Go */

/** @type {Record<number, string>} */
// biome-ignore format: a table
const GLYPHS = {
  1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: " □", 10: " =", 13: " ∞", 14: " +=",
  15: " =+", 16: " ±", 17: " ∓", 18: " +−", 19: " −+", 36: " ↑", 40: " →", 132: " ⇆", 146: " N",
};
const LAST_MOVE_GLYPH = 6;

/** @type {WeakMap<Element, Spot>} */
const spotOfButton = new WeakMap();

/**
 * A move with its glyphs. The review's judgement takes the place of the author's.
 * @param {Spot} spot
 */
function glyphed(spot) {
  const { symbol = "" } = spot.fault ?? spot.praise ?? {};
  const glyphs = (spot.move?.glyphs ?? []).filter((glyph) => !symbol || glyph > LAST_MOVE_GLYPH);
  const marks = glyphs.map((glyph) => GLYPHS[glyph] ?? "");
  return [spot.move?.frame.played?.san ?? "--", symbol, ...marks].join("");
}

/** @param {Spot} spot */
const moveNumber = (spot) => Math.floor((spot.turn - 1) / 2);

/** @param {Spot} spot */
export const numbered = (spot) =>
  `${moveNumber(spot)}${moverOf(spot) ? "…" : "."} ${glyphed(spot)}`;

/** @param {Spot} spot */
const hasNote = (spot) => Boolean(spot.move?.comment) || spot.variations.length > 0;

/**
 * @param {Spot} spot
 * @param {Go} go
 * @param {(Node | string)[]} label
 */
function moveButton(spot, go, ...label) {
  const made = button(`move ${markOf(spot)}`, () => go(spot), ...label);
  spotOfButton.set(made, spot);
  return made;
}

/**
 * @param {Spot[]} spots
 * @param {Go} go
 * @returns {(Node | string)[]}
 */
export function writeLine(spots, go) {
  return spots.flatMap((spot, index) => {
    const isInterrupted = index === 0 || (spot.previous !== null && hasNote(spot.previous));
    const label = isInterrupted || !moverOf(spot) ? numbered(spot) : glyphed(spot);
    return [" ", moveButton(spot, go, label), ...writeNote(spot, go)];
  });
}

/** @param {string | undefined} text */
const prose = (text) => (text ? [/^[.,;:!?)]/.test(text) ? text : ` ${text}`] : []);

/**
 * What the author says after a move. A sentence may run on from its comment through its variations.
 * @param {Spot} spot
 * @param {Go} go
 */
export function writeNote(spot, go) {
  const variations = spot.variations.flatMap(({ written, spots }) => {
    const parts = [...prose(written.introduction), ...writeLine(spots, go)];
    if (parts[0] === " ") parts.shift();
    return [" ", html("span", "variation", parts), ...prose(written.afterword)];
  });
  return [...prose(spot.move?.comment), ...variations];
}

/**
 * @param {Tree} tree
 * @param {Go} go
 */
export function drawMoves({ game, main }, go) {
  const list = byId("moves");
  list.replaceChildren();
  if (game.line.introduction) list.append(html("p", "note", game.line.introduction));
  let isInterrupted = true;
  for (const spot of main.slice(1)) {
    const byBlack = moverOf(spot) === 1;
    if (!byBlack || isInterrupted) list.append(html("span", "number", `${moveNumber(spot)}.`));
    if (byBlack && isInterrupted) list.append(html("span", "gap", "…"));
    const evaluation = html("small", "", scoreOf(spot));
    list.append(moveButton(spot, go, glyphed(spot), evaluation));
    isInterrupted = hasNote(spot);
    if (isInterrupted) list.append(html("p", "note", writeNote(spot, go)));
  }
}

/**
 * Marks a move wherever it is written, and scrolls its card to it. `scrollIntoView` would move the
 * page too.
 * @param {Spot} spot
 */
export function markMove(spot) {
  for (const each of document.querySelectorAll("button.move")) {
    const isCurrent = spotOfButton.get(each) === spot;
    each.ariaCurrent = `${isCurrent}`;
    const card = isCurrent && each.closest(".card");
    if (!card) continue;
    const [inner, outer] = [each.getBoundingClientRect(), card.getBoundingClientRect()];
    if (inner.top < outer.top || inner.bottom > outer.bottom) {
      card.scrollTop += inner.top - outer.top - outer.height / 2;
    }
  }
  if (!spot.move) byId("moves").scrollTop = 0;
}
