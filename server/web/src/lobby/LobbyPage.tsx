import { useTitle } from "../navigation";
import { GameList, MemberLink, Reconnecting } from "../parts";
import type { Member, Waiting } from "../protocol";
import { useSession } from "../session";
import { termsName } from "../words";
import { NewGame } from "./NewGame";
import { type Lobby, useLobby } from "./useLobby";

export function LobbyPage() {
  const lobby = useLobby();
  const { waiting = [], games = [], game_count = 0, leaders = [] } = lobby.lists ?? {};
  useTitle(lobby.seeking ? "Looking for an opponent" : undefined);
  return (
    <main class="lobby">
      <Reconnecting online={lobby.online} />
      <div class="stack">
        <NewGame lobby={lobby} />
        <OwnChallenges />
      </div>
      <div class="stack">
        <WaitingList waiting={waiting} lobby={lobby} />
        <section class="card" aria-label="Games in progress">
          <h2>Games in progress {game_count > 0 && <small>{game_count}</small>}</h2>
          {games.length === 0 && <p class="empty">No games at the moment.</p>}
          <GameList games={games} />
        </section>
      </div>
      <Leaderboard leaders={leaders} />
    </main>
  );
}

function OwnChallenges() {
  const { challenges } = useSession();
  if (challenges.length === 0) return null;
  return (
    <section class="card">
      <h2>Your open challenges</h2>
      <ul class="rows">
        {challenges.map(({ token, terms }) => (
          <li key={token}>
            <a class="row" href={`/challenges/${token}`}>
              {termsName(terms)}
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

function WaitingList({ waiting, lobby }: { waiting: Waiting[]; lobby: Lobby }) {
  const { member: visitor, showAccountForm } = useSession();
  return (
    <section class="card" aria-label="Waiting to play">
      <h2>Waiting to play</h2>
      {waiting.length === 0 && <p class="empty">Nobody is waiting. Be the first.</p>}
      <ul class="rows">
        {waiting.map(({ member, terms }) => (
          <li key={member.name} class="row">
            <span class="grow">
              <MemberLink name={member.name} /> <small>{member.score}</small>
            </span>
            <span class="details">{termsName(terms)}</span>
            {member.name !== visitor?.name && (
              <button
                type="button"
                title="Ask for a match with this clock and variant"
                onClick={() => (visitor ? lobby.seek(terms) : showAccountForm("sign-up"))}
              >
                Join
              </button>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Leaderboard({ leaders }: { leaders: Member[] }) {
  const { member } = useSession();
  return (
    <section class="card" aria-label="Leaderboard">
      <h2>Leaderboard</h2>
      {leaders.length === 0 && <p class="empty">Nobody has signed up yet.</p>}
      <ol class="rows">
        {leaders.map(({ name, score }) => (
          <li key={name} class={name === member?.name ? "row own" : "row"}>
            <span class="rank">{1 + leaders.findIndex((leader) => leader.score === score)}</span>
            <span class="grow">
              <MemberLink name={name} />
            </span>
            <span>{score}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}
