import { api } from "../api";
import { useTitle } from "../navigation";
import { DeadEnd, GameList, Problem } from "../parts";
import type { Profile } from "../protocol";
import { useSession } from "../session";
import { useLivePages } from "../useLive";
import { PasswordForm } from "./PasswordForm";

export function PlayerPage({ encodedName }: { encodedName: string }) {
  const { pages, problem, showMore } = useLivePages<Profile>(
    (earlier) => api.profile(encodedName, earlier.at(-1)?.games.at(-1)?.id),
    encodedName,
  );
  const [profile] = pages;
  const visitor = useSession().member;
  useTitle(profile?.member.name);

  if (!profile) return problem ? <DeadEnd text={problem} /> : <main />;
  const { member, rank, wins, draws, losses } = profile;
  const games = pages.flatMap((page) => page.games);
  return (
    <main class="card profile">
      <h1>{member.name}</h1>
      <dl class="figures">
        {Object.entries({
          Score: member.score,
          Rank: rank,
          Won: wins,
          Drawn: draws,
          Lost: losses,
        }).map(([label, figure]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      {visitor?.name === member.name && <PasswordForm />}
      <h2>Games</h2>
      {games.length === 0 && <p class="empty">No games yet.</p>}
      <GameList games={games} name={member.name} />
      <Problem text={problem} />
      {showMore && (
        <button type="button" onClick={showMore}>
          Show older games
        </button>
      )}
    </main>
  );
}
