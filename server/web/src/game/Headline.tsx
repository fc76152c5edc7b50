// How the game stands, and whatever needs the player's eye.
//
// It keeps its place and its size, and holds no button but an offer's. So an offer never arrives
// under a pointer that was busy with something else.

import { useRef } from "preact/hooks";
import { useTitle } from "../navigation";
import { Problem, Steady } from "../parts";
import type { GameRequest, Offer } from "../protocol";
import { useSession } from "../session";
import { capitalised, isScored, other } from "../words";
import type { Table } from "./useGame";

const QUESTIONS: Record<Offer, string> = {
  draw: "Your opponent offers a draw.",
  takeback: "Your opponent asks to take back a move.",
  rematch: "Your opponent offers a rematch.",
};

interface Props {
  table: Table;
  problem: string | null;
  /** The latest chat line, if it is out of sight. */
  unread: string | null;
  online: boolean;
  ask(request: GameRequest): void;
}

export function Headline({ table, problem, unread, online, ask }: Props) {
  const { state, you, frames, summary } = table;
  const offer = useQuestion(table);
  const isAlone = you && state.ending && !state.rematch && !state.present[other(you)];
  const isStrong = state.turn === you || state.ending;
  const others = useSession().games.filter(({ id }) => id !== summary.id);
  const elsewhere = others.find(isScored) ?? others[0];
  useTitle(offer ? QUESTIONS[offer] : (unread ?? status(table)));
  return (
    <section class={`headline ${offer ? "asking" : isStrong ? "strong" : ""}`}>
      <div class="words">
        <p class="status" role="status">
          <span class="unseen">{frames.at(-1)?.played?.san} </span>
          {status(table)}
        </p>
        {offer && <p role="alert">{QUESTIONS[offer]}</p>}
        <Problem text={problem} />
        {isAlone && summary.players[other(you)].kind === "member" && <p>Your opponent has left.</p>}
        {elsewhere && !offer && !problem && (
          <p>
            Another game of yours is on. <a href={`/games/${elsewhere.id}`}>Go to it</a>
          </p>
        )}
      </div>
      {offer && (
        <Steady scope={offer} disabled={!online}>
          <button type="button" class="primary" onClick={() => ask({ type: "accept", offer })}>
            Accept
          </button>
          <button type="button" onClick={() => ask({ type: "decline", offer })}>
            Decline
          </button>
        </Steady>
      )}
      {unread && <p class="unread">{unread}</p>}
    </section>
  );
}

/** The opponent's offer to show. A second one waits until the first has been answered. */
function useQuestion({ state, you }: Table): Offer | undefined {
  const shown = useRef<Offer | undefined>(undefined);
  const open = (Object.keys(QUESTIONS) as Offer[]).filter(
    (offer) => you && state.offers[offer] === other(you),
  );
  shown.current = open.find((offer) => offer === shown.current) ?? open[0];
  return shown.current;
}

function status({ state, you }: Table): string {
  if (state.ending) return state.ending.outcome.text;
  if (state.paused) return "Paused: the server cannot save moves";
  return state.turn === you ? "Your move" : `${capitalised(state.turn)} to move`;
}
