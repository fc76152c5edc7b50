// The frame around every page, and the choice of page.

import type { ComponentProps } from "preact";
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { AccountDialog } from "./AccountDialog";
import { api } from "./api";
import { GamePage } from "./game/GamePage";
import { useAttempt } from "./hooks";
import icon from "./icon.svg";
import { ChallengePage } from "./lobby/ChallengePage";
import { LobbyPage } from "./lobby/LobbyPage";
import { MembersPage } from "./members/MembersPage";
import { PlayerPage } from "./members/PlayerPage";
import { usePath } from "./navigation";
import { DeadEnd, MemberLink, Problem } from "./parts";
import type { Session } from "./protocol";
import { type AccountForm, useSession, VisitContext, type Warning } from "./session";
import { WarningDialog } from "./WarningDialog";
import { isScored, playerName } from "./words";

const NOBODY: Session = { player: null, games: [], last_games: [], challenges: [] };
const SESSION_REFRESH_MS = 15_000;

export function App() {
  const path = usePath();
  const [session, setSession] = useState<Session | null>(null);
  const [form, showAccountForm] = useState<AccountForm | null>(null);
  const [warning, setWarning] = useState<ComponentProps<typeof WarningDialog> | null>(null);
  const lastAsked = useRef(0);
  const refresh = useCallback(async () => {
    const asked = ++lastAsked.current;
    const answer = await api.session().catch(() => null);
    // While the server is away, the sockets say so, and the last answer stands.
    if (asked === lastAsked.current) setSession((last) => answer ?? last ?? NOBODY);
    return answer;
  }, []);
  const warn = (about: Warning) =>
    new Promise<boolean>((answer) => setWarning({ ...about, answer })).finally(() =>
      setWarning(null),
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
    <VisitContext.Provider value={{ ...session, member, refresh, showAccountForm, warn }}>
      <Header path={path} />
      {!path.startsWith("/games/") && <GamesElsewhere />}
      <Page key={path} path={path} />
      <footer>
        Pieces by Cburnett and Rfc1394, adapted by Stefan Haack for cm-chessboard, under{" "}
        <a href="https://creativecommons.org/licenses/by-sa/3.0/">CC BY-SA 3.0</a>.
      </footer>
      {form && <AccountDialog {...form} />}
      {warning && <WarningDialog {...warning} />}
    </VisitContext.Provider>
  );
}

function Page({ path }: { path: string }) {
  if (path === "/") return <LobbyPage />;
  if (path === "/players") return <MembersPage />;
  const [, kind, key = ""] = /^\/(\w+)\/([^/]+)$/.exec(path) ?? [];
  if (kind === "games" && /^\d{1,15}$/.test(key)) return <GamePage id={Number(key)} />;
  if (kind === "players") return <PlayerPage encodedName={key} />;
  if (kind === "challenges") return <ChallengePage token={key} />;
  return <DeadEnd text="there is no such page" />;
}

function Header({ path }: { path: string }) {
  const { member, refresh, showAccountForm, warn } = useSession();
  const { attempt, problem } = useAttempt(`${path} ${member?.name}`);
  const signOut = async () => {
    const game = (await refresh())?.games.find(isScored)?.id;
    const text =
      "A scored game of yours is in progress. If you sign out and stay away, you abandon it, which costs more than resigning.";
    if (game !== undefined && !(await warn({ game, text, action: "Sign out anyway" }))) return;
    await api.signOut();
    await refresh();
  };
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
          <button type="button" onClick={() => attempt(signOut)}>
            Sign out
          </button>
        </nav>
      ) : (
        <nav>
          <button type="button" onClick={() => showAccountForm({ kind: "sign-in" })}>
            Sign in
          </button>
          <button
            type="button"
            class="primary"
            onClick={() => showAccountForm({ kind: "sign-up" })}
          >
            Sign up
          </button>
        </nav>
      )}
    </header>
  );
}

/**
 * Leaving a game's page starts its grace time, so the way back is always in sight. Above a board
 * a banner would move the squares as it came and went, so there the headline shows the way.
 */
function GamesElsewhere() {
  return (
    <>
      {useSession().games.map(({ id, players }) => (
        <a key={id} class="banner" href={`/games/${id}`}>
          Your game is in progress: {playerName(players.white)} – {playerName(players.black)}.{" "}
          <strong>Return to it</strong>
        </a>
      ))}
    </>
  );
}
