// The board and the controls of a game, as it is played or watched.

import type { GameRequest } from "../protocol";
import { OpenLink } from "./About";
import { Actions, MoveEntry } from "./Actions";
import { Board } from "./Board";
import { Moves } from "./Moves";
import { Stage, type View } from "./Stage";
import { usePremove } from "./usePremove";

interface Props extends View {
  /** A move that the server has yet to answer. */
  pending: string | undefined;
  online: boolean;
  ask(request: GameRequest): void;
  review(): void;
}

export function Play({ pending, online, ask, review, ...view }: Props) {
  const { table, bottom, ply, show } = view;
  const { you, frames, state, goal, rewrites } = table;
  const isPlaying = you !== null && !state.ending;
  const isPast = ply < state.ply;
  const send = (text: string) => {
    show(state.ply);
    ask({ type: "move", ply: state.ply, text });
  };
  const { moves, play, premove, dropPremove } = usePremove(table, send);
  const ownMoves = (state.ply + (you === "white" ? 1 : 0)) >> 1;
  const frame = frames[ply];

  return (
    <>
      <Stage {...view}>
        {frame && (
          <Board
            {...{ frame, bottom, goal, pending, premove }}
            occasion={`${rewrites} ${ownMoves} ${isPast}`}
            mover={isPlaying && !isPast && !pending ? you : null}
            moves={isPlaying && !isPast ? moves : []}
            onMove={play}
            onCancel={dropPremove}
          >
            {isPast && !state.ending && (
              <button type="button" class="past" onClick={() => show(state.ply)}>
                <span>An earlier position. Back to the game</span>
              </button>
            )}
          </Board>
        )}
      </Stage>
      <section class="card panel">
        <Moves frames={frames} ply={ply} show={show} />
        <div class="controls stack">
          <OpenLink table={table} />
          {state.rematch && (
            <a class="button" href={`/games/${state.rematch}`}>
              Go to the rematch
            </a>
          )}
          {you && <Actions state={state} you={you} online={online} ask={ask} />}
          {isPlaying && <MoveEntry ply={state.ply} onMove={send} />}
          {state.ending && (
            <button type="button" disabled={state.ply === 0} onClick={review}>
              Review
            </button>
          )}
        </div>
      </section>
    </>
  );
}
