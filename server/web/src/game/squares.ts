// The board's geometry. The page decides no rule of chess: the server lists the legal moves.

import type { Side } from "../protocol";

/** In FEN's order, which is also White's view: a8 first, h1 last. */
const SQUARES = [..."87654321"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank));

export function squaresSeenBy(side: Side): string[] {
  return side === "white" ? SQUARES : SQUARES.toReversed();
}

/** Each occupied square, with its piece's FEN letter. */
export function placement(fen: string): Map<string, string> {
  const [ranks = ""] = fen.split(" ");
  const cells = ranks.replaceAll("/", "").replace(/\d/g, (run) => " ".repeat(Number(run)));
  const pairs = SQUARES.map((square, index) => [square, cells.charAt(index)] as const);
  return new Map(pairs.filter(([, piece]) => piece !== " "));
}
