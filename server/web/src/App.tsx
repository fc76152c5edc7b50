// The frame around every page, and the choice of page.

import { useCallback, useEffect, useState } from "preact/hooks";
import { AccountDialog } from "./AccountDialog";
import { api } from "./api";
import { GamePage } from "./game/GamePage";
import { useAttempt } from "./hooks";
import icon from "./icon.svg";
import { ChallengePage } from "./lobby/ChallengePage";
import { LobbyPage } from "./lobby/LobbyPage";
import { usePath } from "./navigation";
import { PlayerPage } from "./PlayerPage";
import { DeadEnd, MemberLink, Problem } from "./parts";
import type { Session } from "./protocol";
import { type AccountForm, useSession, VisitContext } from "./session";
import { playerName } from "./words";

const NOBODY: Session = { player: null, games: [], challenges: [] };
const SESSION_REFRESH_MS = 15_000;

export function App() {
  const path = usePath();
  const [session, setSession] = useState<Session | null>(null);
  const [form, showAccountForm] = useState<AccountForm | null>(null);
  const refresh = useCallback(
    // While the server is away, the sockets say so, and the last answer stands.
    () => api.session().then(setSession, () => setSession((last) => last ?? NOBODY)),
    [],
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: each new page starts up to date
  useEffect(() => {
    void refresh();
    const timer = setInterval(refresh, SESSION_REFRESH_MS);
    return () => clearInterval(timer);
  }, [path, refresh]);

  if (!session) return null;
  const member = session.player?.kind === "member" ? session.player : null;
  return (
    <VisitContext.Provider value={{ ...session, member, refresh, showAccountForm }}>
      <Header />
      <GamesElsewhere path={path} />
      <Page key={path} path={path} />
      <footer>
        Pieces by Cburnett and Rfc1394, adapted by Stefan Haack for cm-chessboard, under{" "}
        <a href="https://creativecommons.org/licenses/by-sa/3.0/">CC BY-SA 3.0</a>.
      </footer>
      {form && <AccountDialog form={form} />}
    </VisitContext.Provider>
  );
}

function Page({ path }: { path: string }) {
  if (path === "/") return <LobbyPage />;
  const [, kind, key = ""] = /^\/(\w+)\/([^/]+)$/.exec(path) ?? [];
  if (kind === "games" && /^\d{1,15}$/.test(key)) return <GamePage id={Number(key)} />;
  if (kind === "players") return <PlayerPage encodedName={key} />;
  if (kind === "challenges") return <ChallengePage token={key} />;
  return <DeadEnd text="there is no such page" />;
}

function Header() {
  const { member, refresh, showAccountForm } = useSession();
  const { attempt, problem } = useAttempt();
  return (
    <header>
      <a class="brand" href="/">
        <img src={icon} alt="" />
        Lucena
      </a>
      <Problem text={problem} />
      {member ? (
        <nav>
          <MemberLink name={member.name} />
          <span class="own-score">{member.score}</span>
          <button type="button" onClick={() => attempt(() => api.signOut().then(refresh))}>
            Sign out
          </button>
        </nav>
      ) : (
        <nav>
          <button type="button" onClick={() => showAccountForm("sign-in")}>
            Sign in
          </button>
          <button type="button" class="primary" onClick={() => showAccountForm("sign-up")}>
            Sign up
          </button>
        </nav>
      )}
    </header>
  );
}

/** Leaving a game's page starts its grace time, so the way back is always in sight. */
function GamesElsewhere({ path }: { path: string }) {
  const elsewhere = useSession().games.filter(({ id }) => path !== `/games/${id}`);
  return (
    <>
      {elsewhere.map(({ id, players }) => (
        <a key={id} class="banner" href={`/games/${id}`}>
          Your game is in progress: {playerName(players.white)} – {playerName(players.black)}.{" "}
          <strong>Return to it</strong>
        </a>
      ))}
    </>
  );
}
