import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Frame, Side } from "../protocol";
import { Piece, sideOf } from "./Piece";
import { Promotion } from "./Promotion";
import { placement, squaresSeenBy } from "./squares";
import { elementOf, useHand } from "./useHand";

interface Props {
  frame: Frame;
  /** The position that moves are made in, if the board shows another until it is pressed. */
  source?: Frame | undefined;
  onPress?(): void;
  bottom: Side;
  /** The squares that a king wins by reaching. */
  goal: string[];
  /** A selection or an open promotion is forgotten when this changes. */
  occasion: unknown;
  /** The side whose pieces can be picked up, if any. */
  mover: Side | null;
  moves: string[];
  /** A move that the server has yet to answer. If it is legal, it is shown at once. */
  pending?: string | undefined;
  premove?: string | undefined;
  /** Gets illegal moves too, so that the server can say what is wrong with them. */
  onMove(move: string): void;
  onCancel?(): void;
  /** Lies over the board. */
  children?: ComponentChildren;
}

export function Board(props: Props) {
  const { frame, bottom, goal, occasion, mover, moves, pending, premove, onMove, onCancel } = props;
  const board = useRef<HTMLDivElement>(null);
  const squares = squaresSeenBy(bottom);
  const shownPending = pending && moves.includes(pending) ? pending : undefined;
  const pieces = withMove(placement(frame.fen), shownPending);
  const movable = props.source ? placement(props.source.fen) : pieces;
  const isOwn = (square: string) => {
    const piece = movable.get(square);
    return !!piece && sideOf(piece) === mover;
  };
  const hand = useHand({ occasion, isOwn, moves, onMove, onCancel });
  useSlide(board, frame, squares, shownPending);

  return (
    <div class="board-frame" onPointerDownCapture={props.onPress}>
      <div ref={board} class="board" {...hand.handlers}>
        {squares.map((square, index) => {
          const piece = pieces.get(square);
          const offset = hand.offsetOf(square);
          const marks = {
            square: true,
            dark: (index + (index >> 3)) % 2 === 1,
            hill: goal.includes(square),
            last: square === frame.played?.from || square === frame.played?.to,
            check: square === frame.check && !shownPending,
            selected: square === hand.selected,
            premove: square === premove?.slice(0, 2) || square === premove?.slice(2, 4),
            target: hand.isTarget(square),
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
      {mover && hand.promotions.length > 0 && (
        <Promotion side={mover} moves={hand.promotions} onChoice={hand.promote} />
      )}
      {props.children}
    </div>
  );
}

function classes(marks: Record<string, unknown>): string {
  return Object.keys(marks)
    .filter((mark) => marks[mark])
    .join(" ");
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
