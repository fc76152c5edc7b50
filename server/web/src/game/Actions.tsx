// What a player can do besides moving a piece on the board.

import { useState } from "preact/hooks";
import { useScoped } from "../hooks";
import { Steady } from "../parts";
import type { GameRequest, Offer, Side, State } from "../protocol";

interface Props {
  state: State;
  you: Side;
  online: boolean;
  ask(request: GameRequest): void;
}

export function Actions({ state, you, online, ask }: Props) {
  const [isResigning, setResigning] = useScoped(state.can_abort, false);
  const button = (label: string, request: GameRequest, style = "") => (
    <button type="button" class={style} disabled={!online} onClick={() => ask(request)}>
      {label}
    </button>
  );
  const offerButton = (offer: Offer, label: string, offered: string) => (
    <button
      type="button"
      disabled={!online || state.offers[offer] !== null}
      onClick={() => ask({ type: "offer", offer })}
    >
      {state.offers[offer] === you ? offered : label}
    </button>
  );

  if (state.ending) {
    const isOffered = state.offers.rematch === you;
    return (
      <Steady scope={`over ${isOffered} ${state.rematch}`}>
        {isOffered && button("Withdraw rematch", { type: "withdraw", offer: "rematch" })}
        {!isOffered &&
          !state.rematch &&
          button("Rematch", { type: "offer", offer: "rematch" }, "primary")}
        <a class="button" href="/">
          New game
        </a>
      </Steady>
    );
  }
  if (state.can_abort) return <Steady scope="opening">{button("Abort", { type: "abort" })}</Steady>;
  if (isResigning) {
    return (
      <Steady scope="resigning">
        {button("Yes, resign", { type: "resign" }, "danger")}
        <button type="button" onClick={() => setResigning(false)}>
          Play on
        </button>
      </Steady>
    );
  }
  return (
    <Steady scope={`playing ${state.can_claim}`}>
      {offerButton("takeback", "Take back", "Asked")}
      {state.can_claim
        ? button("Claim draw", { type: "claim_draw" }, "primary")
        : offerButton("draw", "Offer draw", "Offered")}
      <button type="button" onClick={() => setResigning(true)}>
        Resign
      </button>
    </Steady>
  );
}

/** What was typed stays until the move has been played, so that a refused one can be put right. */
export function MoveEntry({ ply, onMove }: { ply: number; onMove(text: string): void }) {
  const [entry, setEntry] = useState<{ text: string; sentAt?: number }>({ text: "" });
  const isPlayed = entry.sentAt !== undefined && entry.sentAt !== ply;
  if (isPlayed) setEntry({ text: "" });
  return (
    <form
      class="entry"
      onSubmit={(event) => {
        event.preventDefault();
        setEntry({ ...entry, sentAt: ply });
        onMove(entry.text);
      }}
    >
      <input
        aria-label="Type a move"
        placeholder="Type a move: Nf3"
        maxLength={20}
        autocomplete="off"
        autocapitalize="none"
        spellcheck={false}
        value={entry.text}
        onInput={(event) => setEntry({ text: event.currentTarget.value })}
      />
      <button type="submit" disabled={!entry.text.trim()}>
        Play
      </button>
    </form>
  );
}
