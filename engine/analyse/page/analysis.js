// What stands beside the board: the verdict on a move, the graph, and each player's accuracy.

import { ERRORS, lessonOf, mainSpot, markOf, puzzlesOf, scoreOf, sideName } from "#data";
import { button, byId, html, percent, svg } from "#elements";
import { numbered, writeLine, writeNote } from "#notation";

/** @import { Spot, Tree } from "#data" */
/** @import { Go } from "#notation" */

const GRAPH = { width: 600, height: 110, margin: 8 };

/**
 * The chances of the side at the bottom of the board rise from the bottom of the graph.
 * @param {Tree} tree
 * @param {number} ply
 * @param {boolean} flipped
 */
export function drawGraph(tree, ply, flipped) {
  const { width, height, margin } = GRAPH;
  const { main } = tree;
  /** @param {number} index */
  const x = (index) => margin + (index * (width - 2 * margin)) / Math.max(1, main.length - 1);
  /** @param {number} index */
  const y = (index) => {
    const share = (mainSpot(tree, index).worth?.chances ?? 50) / 100;
    return height * (flipped ? share : 1 - share);
  };

  const base = flipped ? 0 : height;
  const curve = main.map((_, index) => `${x(index)},${y(index)}`).join(" ");
  const outline = `0,${base} 0,${y(0)} ${curve} ${width},${y(main.length)} ${width},${base}`;
  const errors = main.flatMap((spot, index) => {
    const dot = { cx: x(index), cy: y(index), r: 5, class: `error ${markOf(spot)}` };
    return markOf(spot) ? svg("circle", dot, svg("title", {}, numbered(spot))) : [];
  });
  byId("graph").replaceChildren(
    svg("polygon", { points: outline, class: "chances" }),
    svg("line", { x1: 0, x2: width, y1: height / 2, y2: height / 2, class: "level" }),
    svg("line", { x1: x(ply), x2: x(ply), y1: 0, y2: height, class: "cursor" }),
    ...errors,
  );
}

/**
 * The spot of the main line under a click on the graph.
 * @param {Tree} tree
 * @param {MouseEvent} event
 */
export function spotOnGraph(tree, event) {
  const { left, width } = byId("graph").getBoundingClientRect();
  const x = ((event.clientX - left) / width) * GRAPH.width - GRAPH.margin;
  return mainSpot(
    tree,
    Math.round((x / (GRAPH.width - 2 * GRAPH.margin)) * (tree.main.length - 1)),
  );
}

/**
 * @param {Tree} tree
 * @param {Spot} spot A spot of the main line.
 * @param {{go: Go, retry: Go, reveal: Go}} exits
 */
export function drawVerdict(tree, spot, { go, retry, reveal }) {
  const { fault } = spot;
  const lesson = lessonOf(spot);
  const verdict = fault ? ` is ${ERRORS[fault.judgement].phrase}` : "";
  const heading = spot.move ? numbered(spot) + verdict : "Starting position";
  /**
   * @param {"punishment" | "better"} kind
   * @param {string} label
   */
  const line = (kind, label) =>
    lesson[kind].length
      ? [html("p", kind, html("small", "", label), writeLine(lesson[kind], go))]
      : [];
  byId("verdict").replaceChildren(
    html("span", "evaluation", scoreOf(spot)),
    ...(fault?.tries.length ? [button("again", () => retry(spot), "Try again")] : []),
    html("strong", markOf(spot), heading),
    html("p", "reason", lesson.reason ?? spot.praise?.reason ?? ""),
    ...line("punishment", "Then"),
    ...line("better", "Better"),
    ...(spot.isUnsolved ? [button("reveal", () => reveal(spot), "Show the answer")] : []),
    html("p", "comment", spot.move ? writeNote(spot, go) : tree.game.line.introduction),
  );
}

/**
 * @param {Tree} tree
 * @param {Go} retry
 */
export function drawPlayers(tree, retry) {
  const { accuracy, faults, praise = [], timed_errors = [] } = tree.game.review;
  const cards = tree.game.players.map(({ name }, side) => {
    const color = side ? "black" : "white";
    const own = (/** @type {{side: string}} */ item) => item.side === color;
    const [praised, timed] = [praise.filter(own).length, timed_errors.find(own)];
    const counts = Object.entries(ERRORS).flatMap(([judgement, { plural }]) => {
      const count = faults.filter((fault) => own(fault) && fault.judgement === judgement).length;
      const words = `${count} ${count === 1 ? judgement : plural}`;
      return [html("span", `count ${judgement}`, words), " "];
    });
    if (praised) counts.push(html("span", "count best", `${praised} praised`));
    const [first] = puzzlesOf(tree, side);
    return html(
      "div",
      "card",
      html("p", "", html("b", "name", name), " ", html("small", "", sideName(side))),
      first ? button("again", () => retry(first), "Try all again") : [],
      html(
        "p",
        "",
        html("b", "accuracy", percent(accuracy[color])),
        " ",
        html("small", "", "accuracy"),
      ),
      html("p", "counts", counts),
      timed ? html("small", "timed", timed.text) : [],
    );
  });
  byId("players").replaceChildren(...cards);
}
