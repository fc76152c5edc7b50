import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Frame, Side } from "../protocol";
import { Piece, sideOf } from "./Piece";
import { placement, squaresSeenBy } from "./squares";

const HILL = ["d4", "e4", "d5", "e5"];
/** How far the pointer must go before a press is a drag, in pixels. */
const DRAG_THRESHOLD = 5;

interface Props {
  frame: Frame;
  bottom: Side;
  showsHill: boolean;
  /** The side whose pieces can be picked up, if any. */
  mover: Side | null;
  legal: string[];
  /** A move that the server has yet to answer. If it is legal, it is shown at once. */
  pending: string | undefined;
  /** Gets illegal moves too, so that the server can say what is wrong with them. */
  onMove(move: string): void;
}

interface Grip {
  from: string;
  wasSelected: boolean;
  start: { x: number; y: number };
  /** From the centre of the piece's square, once the press has become a drag. */
  offset: { x: number; y: number } | null;
}

export function Board({ frame, bottom, showsHill, mover, legal, pending, onMove }: Props) {
  const board = useRef<HTMLDivElement>(null);
  const [chosen, choose] = useState<string | null>(null);
  const [grip, setGrip] = useState<Grip | null>(null);
  const [promotions, setPromotions] = useState<string[]>([]);
  const squares = squaresSeenBy(bottom);
  const shownPending = pending && legal.includes(pending) ? pending : undefined;
  const pieces = withMove(placement(frame.fen), shownPending);
  useSlide(board, frame, squares, shownPending);

  const isOwn = (square: string | null) => {
    const piece = square && pieces.get(square);
    return !!piece && sideOf(piece) === mover;
  };
  const selected = isOwn(chosen) ? chosen : null;
  const movesTo = (to: string) => legal.filter((move) => move.startsWith(`${selected}${to}`));

  const squareAt = ({ clientX, clientY }: PointerEvent) => {
    const square = document.elementFromPoint(clientX, clientY)?.closest(".square");
    return square?.getAttribute("data-square") ?? null;
  };
  const moveTo = (to: string) => {
    const moves = movesTo(to);
    choose(null);
    if (moves.length > 1) setPromotions(moves);
    else onMove(`${selected}${to}`);
  };
  const press = (event: PointerEvent) => {
    const square = event.button === 0 ? squareAt(event) : null;
    setGrip(null);
    if (square && selected && (movesTo(square).length > 0 || !isOwn(square))) {
      moveTo(square);
    } else if (square && isOwn(square)) {
      const start = { x: event.clientX, y: event.clientY };
      setGrip({ from: square, wasSelected: square === selected, start, offset: null });
      choose(square);
      board.current?.setPointerCapture(event.pointerId);
    } else {
      choose(null);
    }
  };
  const drag = ({ clientX: x, clientY: y }: PointerEvent) => {
    if (!grip) return;
    const home = elementOf(board.current, grip.from)?.getBoundingClientRect();
    if (home && (grip.offset || Math.hypot(x - grip.start.x, y - grip.start.y) > DRAG_THRESHOLD)) {
      const offset = { x: x - home.x - home.width / 2, y: y - home.y - home.height / 2 };
      setGrip({ ...grip, offset });
    }
  };
  const release = (event: PointerEvent) => {
    if (!grip) return;
    const square = squareAt(event);
    setGrip(null);
    if (selected && square && square !== grip.from) moveTo(square);
    else if (grip.wasSelected || !square) choose(null);
  };

  return (
    <div class="board-frame">
      <div
        ref={board}
        class="board"
        onPointerDown={press}
        onPointerMove={drag}
        onPointerUp={release}
        onPointerCancel={() => setGrip(null)}
      >
        {squares.map((square, index) => {
          const piece = pieces.get(square);
          const offset = grip?.from === square && square === selected ? grip.offset : null;
          const marks = {
            square: true,
            dark: (index + (index >> 3)) % 2 === 1,
            hill: showsHill && HILL.includes(square),
            last: square === frame.played?.from || square === frame.played?.to,
            check: square === frame.check && !shownPending,
            selected: square === selected,
            target: movesTo(square).length > 0,
            occupied: piece,
            own: isOwn(square),
            dragged: offset,
          };
          return (
            <div key={square} class={classes(marks)} data-square={square}>
              {index % 8 === 0 && <span class="rank-label">{square[1]}</span>}
              {index >= 56 && <span class="file-label">{square[0]}</span>}
              {piece && (
                <div
                  class="holder"
                  style={{ translate: offset ? `${offset.x}px ${offset.y}px` : "" }}
                >
                  <Piece piece={piece} />
                </div>
              )}
            </div>
          );
        })}
      </div>
      {mover && promotions.some((move) => legal.includes(move)) && (
        <Promotion
          side={mover}
          moves={promotions}
          onChoice={(move) => {
            setPromotions([]);
            if (move) onMove(move);
          }}
        />
      )}
    </div>
  );
}

function Promotion(props: { side: Side; moves: string[]; onChoice(move?: string): void }) {
  return (
    <div class="promotion" role="dialog" aria-label="Promote to">
      <div>
        {[..."qrbn"].map((kind) => (
          <button
            key={kind}
            type="button"
            onClick={() => props.onChoice(props.moves.find((move) => move[4] === kind))}
          >
            <Piece piece={props.side === "white" ? kind.toUpperCase() : kind} />
          </button>
        ))}
      </div>
      <button type="button" onClick={() => props.onChoice()}>
        Cancel
      </button>
    </div>
  );
}

function classes(marks: Record<string, unknown>): string {
  return Object.keys(marks)
    .filter((mark) => marks[mark])
    .join(" ");
}

function elementOf(board: HTMLElement | null, square: string): Element | null | undefined {
  return board?.querySelector(`[data-square="${square}"]`);
}

/** Moves just the one piece. The server's answer brings the rest, as in castling. */
function withMove(pieces: Map<string, string>, move: string | undefined): Map<string, string> {
  const [from, to] = [move?.slice(0, 2) ?? "", move?.slice(2, 4) ?? ""];
  const [piece, there] = [pieces.get(from), pieces.get(to)];
  if (piece && !(there && sideOf(there) === sideOf(piece))) pieces.set(to, piece).delete(from);
  return pieces;
}

/** Slides the piece that has just moved, unless the player put it there. */
function useSlide(
  board: { current: HTMLElement | null },
  { played }: Frame,
  squares: string[],
  pending: string | undefined,
) {
  const before = useRef({ played, pending });
  useLayoutEffect(() => {
    const isNews = played !== before.current.played && !before.current.pending;
    before.current = { played, pending };
    if (!played || !isNews || matchMedia("(prefers-reduced-motion)").matches) return;
    const [from, to] = [squares.indexOf(played.from), squares.indexOf(played.to)];
    const translate = `${((from % 8) - (to % 8)) * 100}% ${((from >> 3) - (to >> 3)) * 100}%`;
    elementOf(board.current, played.to)
      ?.querySelector(".holder")
      ?.animate(
        { translate: [translate, "0 0"], zIndex: [2, 2] },
        { duration: 160, easing: "ease" },
      );
  });
}
