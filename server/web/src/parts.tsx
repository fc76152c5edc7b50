// Small pieces that several pages show.

import type { ComponentChildren } from "preact";
import { useLasted } from "./hooks";
import type { Player, Ranked, Side, Summary } from "./protocol";
import { useSession } from "./session";
import { ownSeat, playerName, profilePath, sentence, signed, termsName } from "./words";

/** Longer than a double tap, and than it takes to see that a button has changed. */
const SETTLING_MS = 600;

/** A row of buttons that waits whenever `scope` changes, so that none gets a press meant for another. */
export function Steady(props: { scope: unknown; disabled?: boolean; children: ComponentChildren }) {
  const { scope, disabled, children } = props;
  const isSettled = useLasted(scope, SETTLING_MS);
  return (
    <fieldset class="buttons" disabled={disabled || !isSettled}>
      {children}
    </fieldset>
  );
}

export function Problem({ text }: { text: string | null }) {
  return text ? (
    <p class="problem" role="alert">
      {sentence(text)}
    </p>
  ) : null;
}

export function DeadEnd({ text, children }: { text: string; children?: ComponentChildren }) {
  return (
    <main class="card narrow stack">
      <h1>{sentence(text)}</h1>
      {children}
      <a href="/">Back to the lobby</a>
    </main>
  );
}

export function Reconnecting({ online }: { online: boolean }) {
  return online ? null : (
    <p class="reconnecting" role="status">
      Connection lost. Reconnecting…
    </p>
  );
}

export function MemberLink({ name }: { name: string }) {
  return (
    <a class="name" href={profilePath(name)}>
      <bdi>{name}</bdi>
    </a>
  );
}

export function RankedList({ members }: { members: Ranked[] }) {
  const visitor = useSession().member;
  return (
    <ol class="rows">
      {members.map(({ rank, member: { name, score } }) => (
        <li key={name} class={name === visitor?.name ? "row own" : "row"}>
          <span class="rank">{rank}</span>
          <span class="grow">
            <MemberLink name={name} />
          </span>
          <span>{score}</span>
        </li>
      ))}
    </ol>
  );
}

export function ScoreChange({ change }: { change: number | undefined }) {
  if (change === undefined) return null;
  return (
    <span class={`change ${change < 0 ? "down" : change > 0 ? "up" : ""}`}>{signed(change)}</span>
  );
}

function Seat({ player, side }: { player: Player; side: Side }) {
  return (
    <span class="seat">
      <span class={`dot ${side}`} role="img" aria-label={side} />
      <bdi>{playerName(player)}</bdi>
      {player.kind === "member" && <small>{player.score}</small>}
    </span>
  );
}

/** With a `name`, each game shows how it ended, and what that did to that member's score. */
export function GameList({ games, name }: { games: Summary[]; name?: string }) {
  return (
    <ul class="rows">
      {games.map((game) => {
        const { id, players, terms, ending, started_at } = game;
        return (
          <li key={id}>
            <a class="row" href={`/games/${id}`}>
              <span class="grow">
                <Seat player={players.white} side="white" />
                <Seat player={players.black} side="black" />
              </span>
              <span class="details">
                <span>{termsName(terms)}</span>
                {name && (
                  <small>
                    {new Date(started_at * 1000).toLocaleDateString()} ·{" "}
                    {ending?.outcome.text ?? "In progress"}{" "}
                    <ScoreChange change={ending?.changes?.[ownSeat(game, name).side]} />
                  </small>
                )}
              </span>
            </a>
          </li>
        );
      })}
    </ul>
  );
}
