// The game's terms, and what can be done with it from outside.

import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../api";
import { useRemembered } from "../hooks";
import { useAcceptedLink } from "../lobby/ChallengePage";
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
  const [isOpen, setOpen] = useState(false);
  const token = state.ending && accepted?.game === summary.id ? accepted.token : null;
  useEffect(() => {
    if (!token) return;
    api.challenge(token).then(
      ({ game }) => setOpen(game === null),
      () => setOpen(false),
    );
  }, [token]);
  if (!isOpen) return null;
  return (
    <small class="centred">
      The challenger was away, so <a href={`/challenges/${token}`}>their link</a> is still open.
    </small>
  );
}
