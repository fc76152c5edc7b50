// How the game stands, and whatever needs the player's eye.
//
// It keeps its place and its size, and holds no button but an offer's. So an offer never arrives
// under a pointer that was busy with something else.

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { useLasted } from "../hooks";
import { type Lobby, SEARCH_STAGES } from "../lobby/useLobby";
import { useTitle } from "../navigation";
import { Problem, Steady } from "../parts";
import type { GameRequest, Offer, Side } from "../protocol";
import { useSession } from "../session";
import { capitalised, isPressing, isScored, other, ownSeat, sentence } from "../words";
import type { Declined, Table } from "./useGame";

/** An answer that takes longer than this is worth a word. */
const SLOW_MS = 1_000;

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
  declined: Declined | null;
  isUnanswered: boolean;
  lobby: Lobby;
  online: boolean;
  ask(request: GameRequest): void;
}

export function Headline(props: Props) {
  const { table, problem, unread, online, ask } = props;
  const { state, you, frames } = table;
  const offer = useQuestion(table);
  const remark = useRemark(props);
  const isStrong = state.turn === you || state.ending;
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
        {remark && !offer && !problem && <p role="status">{remark}</p>}
        {unread && <p class="unread">{unread}</p>}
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
    </section>
  );
}

/** There is room for one, so the most pressing. */
function useRemark({ table, declined, isUnanswered, lobby }: Props): ComponentChildren {
  const { state, you, summary } = table;
  const { games, identity } = useSession();
  const others = games.filter(({ id }) => id !== summary.id);
  const elsewhere = others.findLast(isScored) ?? others.find(isPressing);
  const isSlow = useLasted(isUnanswered, SLOW_MS) && isUnanswered;
  const wayThere = elsewhere && (
    <>
      Your game with <bdi>{ownSeat(elsewhere, identity).opponent}</bdi> is on.{" "}
      <a href={`/games/${elsewhere.id}`}>Go to it</a>
    </>
  );
  if (isSlow) return "Waiting for the server…";
  if (declined && !(state.ending && elsewhere && isScored(elsewhere)))
    return refusal(declined, you);
  if (elsewhere && isScored(elsewhere)) return wayThere;
  if (lobby.search) return <a href="/">{SEARCH_STAGES[lobby.search.stage]}</a>;
  if (lobby.problem) return sentence(lobby.problem);
  const isAlone = you && state.ending && !state.rematch && !state.present[other(you)];
  return isAlone && isScored(summary) ? "Your opponent has left." : wayThere;
}

function refusal({ by, offer, moved }: Declined, you: Side | null): string {
  if (by === you) return `Your move declined their offer of a ${offer}.`;
  return `${capitalised(by)} declines the ${offer}${moved ? " by moving" : ""}.`;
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
