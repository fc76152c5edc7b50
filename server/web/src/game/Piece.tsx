import sprite from "cm-chessboard/assets/pieces/standard.svg?raw";
import type { Side } from "../protocol";

const KINDS: Record<string, string> = {
  p: "pawn",
  n: "knight",
  b: "bishop",
  r: "rook",
  q: "queen",
  k: "king",
};

/** Puts the drawings in the document, where each piece refers to its own. */
export function loadPieces(): void {
  const drawings = new DOMParser().parseFromString(sprite, "image/svg+xml").documentElement;
  drawings.setAttribute("class", "unseen");
  drawings.setAttribute("aria-hidden", "true");
  document.body.append(drawings);
}

/** A piece is its FEN letter. */
export function sideOf(piece: string): Side {
  return piece === piece.toUpperCase() ? "white" : "black";
}

export function Piece({ piece }: { piece: string }) {
  const [side, kind] = [sideOf(piece), piece.toLowerCase()];
  return (
    <svg class="piece" viewBox="0 0 40 40" role="img" aria-label={`${side} ${KINDS[kind]}`}>
      <use href={`#${side[0]}${kind}`} />
    </svg>
  );
}
