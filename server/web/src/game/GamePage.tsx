import { useEffect, useRef, useState } from "preact/hooks";
import { useRemembered } from "../hooks";
import { navigate, useTitle } from "../navigation";
import { DeadEnd, Problem, Reconnecting } from "../parts";
import type { GameId } from "../protocol";
import { useSession } from "../session";
import { capitalised, other, termsName, VARIANTS } from "../words";
import { Actions, MoveEntry } from "./Actions";
import { Board } from "./Board";
import { Chat } from "./Chat";
import { Moves } from "./Moves";
import { PlayerBar } from "./PlayerBar";
import { knock } from "./sound";
import { type Table, useGame } from "./useGame";

export function GamePage({ id }: { id: GameId }) {
  const game = useGame(id);
  if (game.table) return <Game {...game} table={game.table} />;
  if (game.notice) return <DeadEnd text={game.notice.text} />;
  return (
    <main>
      <Reconnecting online={game.online} />
    </main>
  );
}

function Game(props: ReturnType<typeof useGame> & { table: Table }) {
  const { table, log, pending, notice, ask, online } = props;
  const { summary, you, frames, state } = table;
  /** An earlier ply that the visitor has stepped back to. */
  const [lookingAt, lookAt] = useState<number | null>(null);
  const [isFlipped, setFlipped] = useState(false);
  const ply = Math.min(lookingAt ?? state.ply, state.ply);
  const frame = frames[ply];
  const bottom = isFlipped ? other(you ?? "white") : (you ?? "white");
  const isPlaying = you !== null && !state.ending;
  const opponent = you && summary.players[other(you)];
  const move = (text: string) => {
    lookAt(null);
    ask({ type: "move", ply: state.ply, text });
  };
  useAftermath(table);
  useTitle(status(table));

  return (
    <main class="game">
      <Reconnecting online={online} />
      <PlayerBar table={table} side={other(bottom)} ply={ply} place="top" />
      {frame && (
        <Board
          frame={frame}
          bottom={bottom}
          showsHill={summary.terms.variant === "kingofthehill"}
          mover={isPlaying && ply === state.ply && !pending ? you : null}
          legal={state.turn === you && ply === state.ply ? state.legal : []}
          pending={pending?.text}
          onMove={move}
        />
      )}
      <PlayerBar table={table} side={bottom} ply={ply} place="bottom" />
      <section class="card panel">
        <div class={`status ${state.turn === you || state.ending ? "strong" : ""}`} role="status">
          <span class="unseen">{frames.at(-1)?.played?.san} </span>
          {status(table)}
        </div>
        <Moves frames={frames} ply={ply} show={(to) => lookAt(to < state.ply ? to : null)} />
        <div class="controls stack">
          <Problem text={notice?.text ?? null} />
          {you && <Actions state={state} you={you} online={online} ask={ask} />}
          {state.rematch && (
            <a class="button" href={`/games/${state.rematch}`}>
              Go to the rematch
            </a>
          )}
          {isPlaying && <MoveEntry ply={state.ply} onMove={move} />}
        </div>
      </section>
      <div class="aside">
        <About table={table} flip={() => setFlipped(!isFlipped)} />
        {you && log && opponent?.kind === "member" && (
          <Chat {...{ log, you, online, notice, ask }} opponent={opponent.name} />
        )}
      </div>
    </main>
  );
}

function status({ state, you }: Table): string {
  if (state.ending) return state.ending.outcome.text;
  if (state.paused) return "Paused: the server cannot save moves";
  return state.turn === you ? "Your move" : `${capitalised(state.turn)} to move`;
}

/** When the game ends, fetches the new score. When a rematch begins, takes its players there. */
function useAftermath({ state: { ending, rematch }, you }: Table) {
  const { refresh } = useSession();
  const [rematchOnArrival] = useState(rematch);
  const isOver = ending !== null;
  useEffect(() => {
    if (you && isOver) void refresh();
  }, [you, isOver, refresh]);
  useEffect(() => {
    if (you && rematch && !rematchOnArrival) navigate(`/games/${rematch}`);
  }, [you, rematch, rematchOnArrival]);
}

function About({ table: { summary, state, frames }, flip }: { table: Table; flip(): void }) {
  const { id, terms, players } = summary;
  const isScored = players.white.kind !== "engine" && players.black.kind !== "engine";
  const [hasSound, setSound] = useRemembered("sound", true);
  const heard = useRef(frames.length);
  useEffect(() => {
    if (hasSound && frames.length > heard.current) knock(!!frames.at(-1)?.played?.captured);
    heard.current = frames.length;
  }, [frames, hasSound]);
  return (
    <section class="card about">
      <h1>{termsName(terms)}</h1>
      <small>
        {isScored ? "Scored" : "Unscored"}
        {state.spectators > 0 && ` · ${state.spectators} watching`}
      </small>
      {terms.variant !== "chess" && <small>{VARIANTS[terms.variant].rule}</small>}
      {terms.clock && state.can_abort && (
        <small>The clocks start once both sides have moved.</small>
      )}
      <div class="buttons">
        <button type="button" onClick={flip}>
          Flip
        </button>
        <button type="button" onClick={() => setSound(!hasSound)}>
          {hasSound ? "Sound on" : "Sound off"}
        </button>
        <a class="button" href={`/api/games/${id}/pgn`} download title="Download the game">
          PGN
        </a>
      </div>
    </section>
  );
}
