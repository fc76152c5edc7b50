import { GameList, MemberLink, Problem, RankedList, Steady } from "../parts";
import type { Member, Waiting } from "../protocol";
import { useMayStartMatch, useSession } from "../session";
import { termsName } from "../words";
import { NewGame } from "./NewGame";
import { useAsMember } from "./useAsMember";
import type { Lobby } from "./useLobby";

export function LobbyPage({ lobby }: { lobby: Lobby }) {
  const { waiting = [], games = [], game_count = 0 } = lobby.lists ?? {};
  return (
    <main class="lobby">
      <div class="stack">
        <NewGame lobby={lobby} />
        <OwnChallenges />
        <LastGames />
      </div>
      <div class="stack">
        <WaitingList waiting={waiting} lobby={lobby} />
        <section class="card" aria-label="Games in progress">
          <h2>Games in progress {game_count > 0 && <small>{game_count}</small>}</h2>
          {lobby.lists?.games.length === 0 && <p class="empty">No games at the moment.</p>}
          <GameList games={games} />
        </section>
      </div>
      <Leaderboard leaders={lobby.lists?.leaders} />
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

function LastGames() {
  const { last_games } = useSession();
  if (last_games.length === 0) return null;
  return (
    <section class="card" aria-label="Your last games">
      <h2>Your last games</h2>
      <GameList games={last_games} name="Guest" />
    </section>
  );
}

function WaitingList({ waiting, lobby }: { waiting: Waiting[]; lobby: Lobby }) {
  const visitor = useSession().member;
  const mayStartMatch = useMayStartMatch();
  const join = useAsMember(lobby, async (host: Waiting) => {
    if (await mayStartMatch()) lobby.join(host);
  });
  return (
    <section class="card" aria-label="Waiting to play">
      <h2>Waiting to play</h2>
      {lobby.lists?.waiting.length === 0 && <p class="empty">Nobody is waiting. Be the first.</p>}
      <ul class="rows">
        {waiting.map(({ member, terms }, place) => (
          <li key={member.name} class="row">
            <span class="grow">
              <MemberLink name={member.name} /> <small>{member.score}</small>
            </span>
            <span class="details">{termsName(terms)}</span>
            {member.name !== visitor?.name && (
              <Steady scope={`${place} ${termsName(terms)}`}>
                <button type="button" onClick={() => join({ member, terms })}>
                  Join
                </button>
              </Steady>
            )}
          </li>
        ))}
      </ul>
      <Problem text={lobby.joinProblem} />
    </section>
  );
}

function Leaderboard(props: { leaders: Member[] | undefined }) {
  const { leaders = [] } = props;
  const rankOf = ({ score }: Member) => 1 + leaders.findIndex((leader) => leader.score === score);
  return (
    <section class="card" aria-label="Leaderboard">
      <div class="heading">
        <h2>Leaderboard</h2>
        <a href="/players">All members</a>
      </div>
      {props.leaders?.length === 0 && <p class="empty">Nobody has signed up yet.</p>}
      <RankedList members={leaders.map((member) => ({ member, rank: rankOf(member) }))} />
    </section>
  );
}
