// The game's terms, and what can be done with it from outside.

import { useEffect, useRef } from "preact/hooks";
import { api } from "../api";
import { useRemembered } from "../hooks";
import { useAcceptedLink } from "../lobby/ChallengePage";
import { USUAL_MS, useLive } from "../useLive";
import { isScored, termsName, VARIANTS } from "../words";
import { knock } from "./sound";
import type { Table } from "./useGame";

export function About({ table, flip }: { table: Table; flip(): void }) {
  const { summary, state, frames, delay } = table;
  const { id, terms } = summary;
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
        {isScored(summary) ? "Scored" : "Unscored"}
        {state.spectators > 0 && ` · ${state.spectators} watching`}
        {delay > 0 && ` · shown ${delay} s late`}
      </small>
      {state.opening && <small>{state.opening}</small>}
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
      {terms.variant !== "chess" && (
        <a class="button quiet" href={`/api/games/${id}/pgn?spelling=lichess`} download>
          PGN for Lichess
        </a>
      )}
    </section>
  );
}

/** The way back to the link that led here, if the game's abort has left it open. */
export function OpenLink({ table: { summary, state } }: { table: Table }) {
  const [accepted] = useAcceptedLink();
  const isOurs = state.ending && accepted?.game === summary.id;
  return isOurs ? <LinkIfOpen token={accepted.token} /> : null;
}

function LinkIfOpen({ token }: { token: string }) {
  const { value } = useLive(
    () => api.challenge(token),
    token,
    ({ game }) => (game ? Infinity : USUAL_MS),
  );
  if (value?.game !== null) return null;
  return (
    <small class="centred">
      The challenger was away, so <a href={`/challenges/${token}`}>their link</a> is still open.
    </small>
  );
}
