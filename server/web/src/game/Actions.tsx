// What a player can do besides moving a piece on the board.

import { useState } from "preact/hooks";
import type { GameRequest, Offer, Side, State } from "../protocol";
import { other } from "../words";

const QUESTIONS: Record<Offer, string> = {
  draw: "Your opponent offers a draw.",
  takeback: "Your opponent asks to take back a move.",
  rematch: "Your opponent offers a rematch.",
};
const LABELS: Record<Offer, [string, string]> = {
  draw: ["Offer draw", "Draw offered"],
  takeback: ["Take back", "Takeback asked"],
  rematch: ["Rematch", "Rematch offered"],
};

interface Props {
  state: State;
  you: Side;
  online: boolean;
  ask(request: GameRequest): void;
}

export function Actions({ state, you, online, ask }: Props) {
  const [isResigning, setResigning] = useState(false);
  const button = (label: string, request: GameRequest, style = "") => (
    <button type="button" class={style} disabled={!online} onClick={() => ask(request)}>
      {label}
    </button>
  );
  const offerButton = (offer: Offer, style = "") => (
    <button
      type="button"
      class={style}
      disabled={!online || state.offers[offer] !== null}
      onClick={() => ask({ type: "offer", offer })}
    >
      {LABELS[offer][state.offers[offer] === you ? 1 : 0]}
    </button>
  );
  const questions = (Object.keys(QUESTIONS) as Offer[])
    .filter((offer) => state.offers[offer] === other(you))
    .map((offer) => (
      <div key={offer} class="question" role="alert">
        {QUESTIONS[offer]}
        <div class="buttons">
          {button("Accept", { type: "accept", offer }, "primary")}
          {button("Decline", { type: "decline", offer })}
        </div>
      </div>
    ));

  const choices = () => {
    if (state.ending) {
      return (
        <>
          {!state.rematch && offerButton("rematch", "primary")}
          <a class="button" href="/">
            New game
          </a>
        </>
      );
    }
    if (state.can_abort) return button("Abort", { type: "abort" });
    if (isResigning) {
      return (
        <>
          {button("Yes, resign", { type: "resign" }, "danger")}
          <button type="button" onClick={() => setResigning(false)}>
            Play on
          </button>
        </>
      );
    }
    return (
      <>
        {offerButton("takeback")}
        {state.can_claim
          ? button("Claim draw", { type: "claim_draw" }, "primary")
          : offerButton("draw")}
        <button type="button" onClick={() => setResigning(true)}>
          Resign
        </button>
      </>
    );
  };
  return (
    <>
      {questions}
      <div class="buttons">{choices()}</div>
    </>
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
