// What a finger or a mouse is doing on the board.

import { useKey, useScoped } from "../hooks";

/** How far the pointer must go before a piece follows it, in pixels. */
const DRAG_THRESHOLD = 5;
/** How far a finger may slip in a tap. */
const TAP_SLIP = 12;

interface Point {
  x: number;
  y: number;
}

/** A press that has not been released. */
interface Grip {
  square: string;
  start: Point;
  /** What was selected before it. */
  previous: string | null;
  /** From the centre of the square, once one of the mover's pieces is being dragged. */
  offset: Point | null;
}

interface Rules {
  /** Whatever has been begun is forgotten when this changes. */
  occasion: unknown;
  isOwn(square: string): boolean;
  moves: string[];
  /** Gets a drag to any square, so that it can say what is wrong. A click there only lets go. */
  onMove(move: string): void;
  /** The player has touched the board anew, or pressed Escape. */
  onCancel?: (() => void) | undefined;
}

export function useHand({ occasion, isOwn, moves, onMove, onCancel }: Rules) {
  const [chosen, choose] = useScoped<string | null>(occasion, null);
  const [grip, setGrip] = useScoped<Grip | null>(occasion, null);
  const [promotions, setPromotions] = useScoped<string[]>(occasion, []);
  const selected = chosen && isOwn(chosen) ? chosen : null;
  const between = (from: string | null, to: string) =>
    moves.filter((move) => move.startsWith(`${from}${to}`));

  const letGo = () => {
    choose(null);
    setGrip(null);
    setPromotions([]);
  };
  useKey((event) => {
    if (event.key !== "Escape") return;
    letGo();
    onCancel?.();
  });
  const move = (from: string, to: string) => {
    const found = between(from, to);
    letGo();
    if (found.length > 1 && found[0]?.length === 5) setPromotions(found);
    else onMove(from + to);
  };

  const onPointerDown = (event: PointerEvent & { currentTarget: Element }) => {
    const square = event.button === 0 && event.isPrimary ? squareAt(event) : null;
    const isMouse = event.pointerType === "mouse";
    // A finger may yet turn out to be scrolling, so only a mouse acts as it comes down.
    if (!square) {
      letGo();
      onCancel?.();
    } else if (isMouse && selected && !isOwn(square) && between(selected, square).length > 0) {
      move(selected, square);
    } else {
      const start = { x: event.clientX, y: event.clientY };
      setGrip({ square, start, previous: selected, offset: null });
      if (isOwn(square) && between(selected, square).length === 0) choose(square);
      event.currentTarget.setPointerCapture(event.pointerId);
    }
  };
  const onPointerMove = (event: PointerEvent & { currentTarget: Element }) => {
    const { clientX: x, clientY: y } = event;
    if (!grip || !isOwn(grip.square)) return;
    const home = elementOf(event.currentTarget, grip.square)?.getBoundingClientRect();
    if (home && (grip.offset || Math.hypot(x - grip.start.x, y - grip.start.y) > DRAG_THRESHOLD)) {
      const offset = { x: x - home.x - home.width / 2, y: y - home.y - home.height / 2 };
      setGrip({ ...grip, offset });
      choose(grip.square);
    }
  };
  const onPointerUp = (event: PointerEvent) => {
    if (!grip) return;
    const { square, start, previous } = grip;
    const end = squareAt(event);
    const isTap = Math.hypot(event.clientX - start.x, event.clientY - start.y) <= TAP_SLIP;
    setGrip(null);
    if (isOwn(square) && end !== square) {
      if (end) move(square, end);
      else choose(null);
    } else if (isTap && previous && between(previous, square).length > 0) {
      move(previous, square);
    } else if (isTap) {
      choose(square === previous ? null : square);
      onCancel?.();
    }
  };

  return {
    handlers: { onPointerDown, onPointerMove, onPointerUp, onPointerCancel: () => setGrip(null) },
    selected,
    isTarget: (square: string) => between(selected, square).length > 0,
    offsetOf: (square: string) =>
      square === selected && grip?.square === square ? grip.offset : null,
    promotions: promotions.filter((promotion) => moves.includes(promotion)),
    promote: (promotion?: string) => {
      letGo();
      if (promotion) onMove(promotion);
    },
  };
}

function squareAt({ clientX, clientY }: PointerEvent): string | null {
  const square = document.elementFromPoint(clientX, clientY)?.closest(".square");
  return square?.getAttribute("data-square") ?? null;
}

export function elementOf(board: Element | null, square: string): Element | null | undefined {
  return board?.querySelector(`[data-square="${square}"]`);
}
