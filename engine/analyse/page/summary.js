// The summary of one player's games, whose errors lead to their places in the games.

import { ERRORS, games, grow, lessonOf, mainSpot, sideName } from "#data";
import { byId, html, percent } from "#elements";
import { numbered } from "#notation";

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {number} games
 * @property {[won: number, drawn: number, lost: number]} results
 * @property {number | null} accuracy
 *
 * @typedef {object} Kind
 * @property {string} title
 * @property {[game: number, ply: number][]} examples
 *
 * @typedef {object} Summary
 * @property {string} player
 * @property {Row} overall
 * @property {Row[]} colors
 * @property {Row[]} phases
 * @property {[Row[], Row[]]} openings
 * @property {Kind[]} errors
 * @property {string | null} timed_errors
 */

/** @type {Summary | null} */
export const summary = JSON.parse(document.querySelector("script.summary")?.textContent ?? "null");

/**
 * @param {string} heading
 * @param {Row[]} rows
 * @param {string} [remark]
 */
function table(heading, rows, remark) {
  const head = [heading, "Games", "Won", "Drawn", "Lost", "Accuracy"];
  const body = rows.map(({ name, games, results, accuracy }) => {
    const cells = [games, ...results, percent(accuracy)].map((cell) => html("td", "", `${cell}`));
    return html("tr", "", html("th", "", name), cells);
  });
  const columns = html("tr", "", ...head.map((name) => html("th", "", name)));
  const whole = html("table", "", html("thead", "columns", columns), html("tbody", "", body));
  return html("div", "card", whole, remark ? html("small", "", remark) : []);
}

/**
 * Links to the errors of one kind, the worst first.
 * @param {Kind} kind
 */
function examples(kind) {
  const items = games.flatMap((game) => {
    const plies = kind.examples.filter(([number]) => number === game.number);
    const tree = plies.length ? grow(game) : null;
    return plies.flatMap(([, ply]) => {
      const spot = tree && mainSpot(tree, ply);
      const fault = spot?.fault;
      if (!spot || !fault) return [];
      const opponent = game.players[game.side ? 0 : 1].name;
      const link = html("a", "", html("b", fault.judgement, numbered(spot)));
      link.append(` ${lessonOf(spot).reason} `);
      link.append(html("small", "", `Game ${game.number}, against ${opponent}`));
      link.setAttribute("href", `#game=${game.number}&ply=${ply}`);
      return { link, severity: Object.keys(ERRORS).indexOf(fault.judgement) };
    });
  });
  items.sort((one, other) => other.severity - one.severity);
  return html("ul", "", ...items.map(({ link }) => html("li", "", link)));
}

/** @param {Summary} summary */
export function drawSummary({ overall, colors, phases, openings, errors, timed_errors }) {
  const most = Math.max(...errors.map((kind) => kind.examples.length));
  const kinds = errors.map((kind) => {
    const heading = html("summary", "", kind.title, html("b", "total", `${kind.examples.length}`));
    heading.style.setProperty("--share", `${(100 * kind.examples.length) / most}%`);
    const details = html("details", "", heading);
    details.addEventListener("toggle", () => details.append(examples(kind)), { once: true });
    return details;
  });
  const remark = "A game counts in the phase that it ended in, and a move in its own.";
  byId("summary").replaceChildren(
    html(
      "div",
      "",
      table("Colour", [overall, ...colors]),
      table("Phase", phases, remark),
      openings.flatMap((rows, side) => (rows.length ? table(`As ${sideName(side)}`, rows) : [])),
    ),
    html(
      "div",
      "",
      html("div", "card", html("h2", "", "Commonest errors"), kinds.length ? kinds : "None."),
      timed_errors ? html("div", "card", html("h2", "", "The clock"), `${timed_errors}.`) : [],
    ),
  );
}
