import { useEffect, useState } from "preact/hooks";
import { api } from "../api";
import { useAttempt } from "../hooks";
import { useTitle } from "../navigation";
import { DeadEnd, GameList, Problem } from "../parts";
import type { Profile } from "../protocol";
import { useSession } from "../session";
import { PasswordForm } from "./PasswordForm";

export function PlayerPage({ encodedName }: { encodedName: string }) {
  const [profile, setProfile] = useState<Profile | null>(null);
  const { attempt, busy, problem } = useAttempt();
  const visitor = useSession().member;
  useTitle(profile?.member.name);
  useEffect(() => {
    void attempt(() => api.profile(encodedName).then(setProfile));
  }, [attempt, encodedName]);

  if (!profile) return problem ? <DeadEnd text={problem} /> : <main />;
  const { member, rank, wins, draws, losses, games, more } = profile;
  const showOlder = async () => {
    const older = await api.profile(encodedName, games.at(-1)?.id);
    setProfile({ ...older, games: [...games, ...older.games] });
  };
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
      {more && (
        <button type="button" disabled={busy} onClick={() => attempt(showOlder)}>
          Show older games
        </button>
      )}
    </main>
  );
}
