import { useNow } from "../hooks";
import { MemberLink, ScoreChange } from "../parts";
import type { Side } from "../protocol";
import { clockFace, playerName } from "../words";
import { Piece, sideOf } from "./Piece";
import type { Table } from "./useGame";

const LOW_TIME_MS = 20_000;
/** A reload is over sooner than this, and is not worth a warning. */
const AWAY_NOTICE_DELAY_MS = 1_000;

interface Props {
  table: Table;
  side: Side;
  /** The ply that the board shows. */
  ply: number;
  place: "top" | "bottom";
}

export function PlayerBar({ table: { summary, frames, state, toldAt }, side, ply, place }: Props) {
  const player = summary.players[side];
  const isToMove = state.turn === side && !state.ending;
  const isRunning = isToMove && state.running;
  const away = state.away[side];
  const elapsed = useNow(isRunning || away !== null, 100) - toldAt;
  const time = state.clocks && Math.max(0, state.clocks[side] - (isRunning ? elapsed : 0));
  const [checksToWin, checksLeft = 0] = [0, ply].map((at) => frames[at]?.checks_left?.[side]);
  const captured = frames
    .slice(0, ply + 1)
    .flatMap(({ played }) => played?.captured ?? [])
    .filter((piece) => sideOf(piece) !== side)
    .sort((left, right) => order(left) - order(right));
  return (
    <div class={`player-bar ${place}`} data-side={side}>
      <div class="grow">
        <div class="seat">
          <span class={`dot ${side}`} role="img" aria-label={side} />
          {player.kind === "member" ? (
            <>
              <MemberLink name={player.name} />
              <small>{player.score}</small>
            </>
          ) : (
            <span class="name">{playerName(player)}</span>
          )}
          <ScoreChange change={state.ending?.changes?.[side]} />
        </div>
        <div class="captured">
          {captured.map((piece, index) => (
            <Piece key={`${piece}${index}`} piece={piece} />
          ))}
        </div>
      </div>
      {away !== null && elapsed > AWAY_NOTICE_DELAY_MS && (
        <span class="tag warning">
          Away: {Math.max(0, Math.ceil((away - elapsed) / 1000))} s left
        </span>
      )}
      {checksToWin && (
        <span class="tag">
          Checks {checksToWin - checksLeft}/{checksToWin}
        </span>
      )}
      {time !== null && (
        <span
          role="timer"
          class={`clock ${isToMove ? "to-move" : ""} ${time < LOW_TIME_MS ? "low" : ""}`}
        >
          {clockFace(time)}
        </span>
      )}
    </div>
  );
}

function order(piece: string): number {
  return "pnbrq".indexOf(piece.toLowerCase());
}
