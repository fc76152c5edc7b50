// Draws the games that html.rs writes into the page. Text from a PGN file only ever becomes a text
// node, never markup.

/**
 * @typedef {"inaccuracy" | "mistake" | "blunder"} Judgement
 *
 * @typedef {object} Move
 * @property {number} number
 * @property {boolean} byWhite
 * @property {string} san
 * @property {[number, number] | null} squares From 0 for a1 to 63 for h8. A null move has none.
 *
 * @typedef {object} Played
 * @property {Move} move
 * @property {Judgement | null} judgement
 * @property {{move: Move, board: string}[]} better Empty unless the move is an error.
 *
 * @typedef {object} Frame A position of the game.
 * @property {string} board A letter or a dot for each square.
 * @property {string} evaluation
 * @property {number} chances White's, in percent.
 * @property {string} comment
 * @property {Played | null} played The move that led here.
 *
 * @typedef {object} Player
 * @property {string} name
 * @property {number | null} accuracy
 * @property {[number, number, number]} errors Inaccuracies, mistakes and blunders.
 *
 * @typedef {object} Game
 * @property {number} number
 * @property {string} result
 * @property {string[]} details
 * @property {[Player, Player]} players
 * @property {[Frame, ...Frame[]]} frames
 *
 * @typedef {object} View
 * @property {Game} game
 * @property {number} ply
 * @property {number} detour How many moves of the better line stand on the board.
 * @property {boolean} flipped
 */

const ERRORS = {
  inaccuracy: { symbol: "?!", plural: "inaccuracies", verdict: "is an inaccuracy" },
  mistake: { symbol: "?", plural: "mistakes", verdict: "is a mistake" },
  blunder: { symbol: "??", plural: "blunders", verdict: "is a blunder" },
};
const GRAPH = { width: 600, height: 140, margin: 8 };

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function html(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {Move} move */
const numbered = (move) => `${move.number}${move.byWhite ? "." : "…"} ${move.san}`;

/** @param {Played} played */
const symbol = ({ judgement }) => (judgement ? ERRORS[judgement].symbol : "");

/** @param {Game} game */
const title = ({ players, result }) => `${players[0].name} – ${players[1].name}, ${result}`;

/** @param {View} view */
const currentFrame = ({ game, ply }) => game.frames[ply] ?? game.frames[0];

/** @param {View} view */
function drawBoard(view) {
  /** @param {number} square */
  const corner = (square) => {
    const seen = view.flipped ? 63 - square : square;
    return { x: seen % 8, y: 7 - Math.floor(seen / 8), width: 1, height: 1 };
  };
  const { board, played } = currentFrame(view);
  const detour = played?.better[view.detour - 1];
  const moved = (detour ?? played)?.move.squares;
  const mark = detour ? "" : (played?.judgement ?? "");

  const shapes = [...(detour?.board ?? board)].flatMap((letter, square) => {
    const box = corner(square);
    const [file, rank] = [square % 8, Math.floor(square / 8)];
    const layers = [svg("rect", { ...box, class: (file + rank) % 2 ? "light" : "dark" })];
    if (moved?.includes(square)) layers.push(svg("rect", { ...box, class: `moved ${mark}` }));
    if (box.x === 0) {
      layers.push(svg("text", { x: 0.04, y: box.y + 0.2, class: "coordinate" }, `${rank + 1}`));
    }
    if (box.y === 7) {
      const name = "abcdefgh".charAt(file);
      layers.push(svg("text", { x: box.x + 0.85, y: 7.95, class: "coordinate" }, name));
    }
    if (letter !== ".") {
      const kind = letter.toLowerCase();
      const color = letter === kind ? "black" : "white";
      layers.push(svg("use", { ...box, href: `#piece-${kind}`, class: color }));
    }
    return layers;
  });

  const [from, to] = (!detour && played?.better[0]?.move.squares?.map(corner)) || [];
  if (from && to) {
    const ends = { x1: from.x + 0.5, y1: from.y + 0.5, x2: to.x + 0.5, y2: to.y + 0.5 };
    shapes.push(svg("line", { ...ends, class: "arrow" }));
  }
  byId("board").replaceChildren(...shapes);
}

/** @param {View} view */
function drawGraph({ game: { frames }, ply }) {
  const { width, height, margin } = GRAPH;
  /** @param {number} index */
  const x = (index) => margin + (index * (width - 2 * margin)) / Math.max(1, frames.length - 1);
  /** @param {Frame | undefined} frame */
  const y = (frame) => height * (1 - (frame?.chances ?? 50) / 100);

  const curve = frames.map((frame, index) => `${x(index)},${y(frame)}`).join(" ");
  const right = `${width},${y(frames.at(-1))} ${width},${height}`;
  const errors = frames.flatMap((frame, index) => {
    const { played } = frame;
    if (!played?.judgement) return [];
    const dot = { cx: x(index), cy: y(frame), r: 5, class: `error ${played.judgement}` };
    return [svg("circle", dot, svg("title", {}, numbered(played.move) + symbol(played)))];
  });
  byId("graph").replaceChildren(
    svg("polygon", { points: `0,${height} 0,${y(frames[0])} ${curve} ${right}`, class: "chances" }),
    svg("line", { x1: 0, x2: width, y1: height / 2, y2: height / 2, class: "level" }),
    svg("line", { x1: x(ply), x2: x(ply), y1: 0, y2: height, class: "cursor" }),
    ...errors,
  );
}

/** @param {View} view */
function drawVerdict(view) {
  const { evaluation, comment, played } = currentFrame(view);
  const verdict = played?.judgement ? ` ${ERRORS[played.judgement].verdict}` : "";
  const heading = played ? numbered(played.move) + symbol(played) + verdict : "Starting position";
  const better = (played?.better ?? []).map(({ move }, index) => {
    const button = html("button", "move", index === 0 || move.byWhite ? numbered(move) : move.san);
    button.ariaCurrent = `${view.detour === index + 1}`;
    button.onclick = () => go(view, view.ply, index + 1);
    return button;
  });
  byId("verdict").replaceChildren(
    html("span", "evaluation", evaluation),
    html("strong", played?.judgement ?? "", heading),
    html("p", "better", ...(better.length > 0 ? ["Better: ", ...better] : [])),
    html("p", "comment", comment),
  );
}

/** @param {Game} game */
function drawPlayers({ players }) {
  const cards = players.map(({ name, accuracy, errors }, side) => {
    const counts = Object.entries(ERRORS).flatMap(([judgement, { plural }], index) => {
      const count = errors[index];
      return [
        html("span", `count ${judgement}`, `${count} ${count === 1 ? judgement : plural}`),
        " ",
      ];
    });
    const percent = html("b", "accuracy", accuracy === null ? "–" : `${accuracy}%`);
    return html(
      "div",
      "card",
      html("p", "", html("b", "name", name), " ", html("small", "", side ? "Black" : "White")),
      html("p", "", percent, " ", html("small", "", "accuracy")),
      html("p", "", ...counts),
    );
  });
  byId("players").replaceChildren(...cards);
}

/** @param {View} view */
function drawMoves(view) {
  const list = byId("moves");
  list.replaceChildren();
  for (const [ply, { played, evaluation }] of view.game.frames.entries()) {
    if (!played) continue;
    const { number, byWhite, san } = played.move;
    if (byWhite || ply === 1) list.append(html("span", "number", `${number}.`));
    if (!byWhite && ply === 1) list.append(html("span", "number", "…"));
    const label = [san + symbol(played), html("small", "", evaluation)];
    const button = html("button", `move ${played.judgement ?? ""}`, ...label);
    button.onclick = () => go(view, ply);
    list.append(button);
  }
}

/**
 * Marks a move in the list, and scrolls the list to it. `scrollIntoView` would move the page too.
 * @param {number} ply
 */
function markMove(ply) {
  const list = byId("moves");
  for (const [index, button] of list.querySelectorAll("button").entries()) {
    button.ariaCurrent = `${index + 1 === ply}`;
    const top = button.offsetTop - list.scrollTop;
    if (
      index + 1 === Math.max(ply, 1) &&
      (top < 0 || top + button.offsetHeight > list.clientHeight)
    ) {
      list.scrollTop = button.offsetTop - list.clientHeight / 2;
    }
  }
}

/**
 * The ply of the next error, going round to the first, or -1 in a game without any.
 * @param {View} view
 */
function nextError({ game: { frames }, ply }) {
  const later = frames.findIndex((frame, index) => index > ply && frame.played?.judgement);
  return later >= 0 ? later : frames.findIndex((frame) => frame.played?.judgement);
}

/**
 * @param {View} view
 * @param {number} ply
 */
function go(view, ply, detour = 0) {
  view.ply = Math.max(0, Math.min(ply, view.game.frames.length - 1));
  view.detour = Math.min(detour, currentFrame(view).played?.better.length ?? 0);
  drawBoard(view);
  drawGraph(view);
  drawVerdict(view);
  markMove(view.ply);
}

/** @param {View} view */
function showGame(view) {
  document.title = title(view.game);
  byId("title").textContent = title(view.game);
  byId("details").textContent = view.game.details.join(" · ");
  byId("next-error").toggleAttribute("disabled", nextError(view) < 0);
  drawPlayers(view.game);
  drawMoves(view);
  go(view, 0);
}

/** @param {View} view */
function listen(view) {
  /** @param {number} step */
  const move = (step) =>
    view.detour ? go(view, view.ply, view.detour + step) : go(view, view.ply + step);
  const flip = () => {
    view.flipped = !view.flipped;
    drawBoard(view);
  };
  const controls = [
    { id: "first", key: "Home", act: () => go(view, 0) },
    { id: "previous", key: "ArrowLeft", act: () => move(-1) },
    { id: "next", key: "ArrowRight", act: () => move(1) },
    { id: "last", key: "End", act: () => go(view, Infinity) },
    { id: "next-error", key: "e", act: () => go(view, nextError(view)) },
    { id: "flip", key: "f", act: flip },
  ];
  for (const { id, act } of controls) byId(id).onclick = act;
  document.onkeydown = (event) => {
    const control = controls.find(({ key }) => key.toLowerCase() === event.key.toLowerCase());
    if (!control || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    byId(control.id).click();
  };
  byId("graph").onclick = (event) => {
    const { left, width } = byId("graph").getBoundingClientRect();
    const x = ((event.clientX - left) / width) * GRAPH.width - GRAPH.margin;
    go(view, Math.round((x / (GRAPH.width - 2 * GRAPH.margin)) * (view.game.frames.length - 1)));
  };
}

/** @type {Game[]} */
const games = [...document.querySelectorAll("script.game")].map((block) =>
  JSON.parse(block.textContent),
);
const chooser = byId("games");
if (games[0] && chooser instanceof HTMLSelectElement) {
  const view = { game: games[0], ply: 0, detour: 0, flipped: false };
  for (const game of games) chooser.add(new Option(`${game.number}. ${title(game)}`));
  chooser.hidden = games.length < 2;
  chooser.onchange = () => {
    view.game = games[chooser.selectedIndex] ?? view.game;
    showGame(view);
  };
  byId("report").hidden = false;
  listen(view);
  showGame(view);
}
