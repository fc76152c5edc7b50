import type { Side } from "../protocol";
import { Piece } from "./Piece";

interface Props {
  side: Side;
  /** One pawn's moves to one square. */
  moves: string[];
  /** Gets nothing if the player has thought better of it. */
  onChoice(move?: string): void;
}

export function Promotion({ side, moves, onChoice }: Props) {
  return (
    <div class="promotion" role="dialog" aria-label="Promote to">
      <div>
        {[..."qrbn"].map((kind) => (
          <button
            key={kind}
            type="button"
            onClick={() => onChoice(moves.find((move) => move[4] === kind))}
          >
            <Piece piece={side === "white" ? kind.toUpperCase() : kind} />
          </button>
        ))}
      </div>
      <button type="button" onClick={() => onChoice()}>
        Cancel
      </button>
    </div>
  );
}
