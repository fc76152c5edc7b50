// Where pieces might go after the opponent's move. This only decides what the board offers: a
// premove is sent if the server then lists it as legal, and otherwise it is dropped.

import type { Side } from "../protocol";
import { sideOf } from "./Piece";
import { placement, squaresSeenBy } from "./squares";

/** Whether a kind of piece goes so many files across and so many ranks forward, on an empty board. */
const REACHES: Record<string, (across: number, forward: number, rank: number) => boolean> = {
  p: (across, forward, rank) =>
    (forward === 1 && across <= 1) || (forward === 2 && across === 0 && rank === 1),
  n: (across, forward) => across * Math.abs(forward) === 2,
  b: (across, forward) => across === Math.abs(forward),
  r: (across, forward) => across * forward === 0,
  q: (across, forward) => across * forward === 0 || across === Math.abs(forward),
  k: (across, forward) => across <= 1 && Math.abs(forward) <= 1,
};

export function premoves(fen: string, side: Side): string[] {
  const own = new Map([...placement(fen)].filter(([, piece]) => sideOf(piece) === side));
  const rights = fen.split(" ")[2]?.replace("-", "") ?? "";
  const mayCastle = [...rights].some((right) => sideOf(right) === side);
  const rankOf = (square: string) =>
    side === "white" ? Number(square[1]) - 1 : 8 - Number(square[1]);

  return [...own].flatMap(([from, piece]) =>
    squaresSeenBy(side).flatMap((to) => {
      const kind = piece.toLowerCase();
      const across = Math.abs(from.charCodeAt(0) - to.charCodeAt(0));
      const forward = rankOf(to) - rankOf(from);
      const isRook = own.get(to)?.toLowerCase() === "r";
      const castles = kind === "k" && mayCastle && forward === 0 && (across === 2 || isRook);
      if (to === from || !(castles || REACHES[kind]?.(across, forward, rankOf(from)))) return [];
      const promotes = kind === "p" && rankOf(to) === 7;
      return promotes ? [..."qrbn"].map((letter) => from + to + letter) : from + to;
    }),
  );
}
