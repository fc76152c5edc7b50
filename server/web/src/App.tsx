// The frame around every page, and the choice of page.

import type { ComponentProps } from "preact";
import { useEffect, useState } from "preact/hooks";
import { AccountDialog } from "./AccountDialog";
import { api } from "./api";
import { GamePage } from "./game/GamePage";
import { useAttempt } from "./hooks";
import icon from "./icon.svg";
import { Banners, useNewsInTitle } from "./lobby/Banners";
import { ChallengePage } from "./lobby/ChallengePage";
import { LobbyPage } from "./lobby/LobbyPage";
import { type Lobby, useLobby } from "./lobby/useLobby";
import { MembersPage } from "./members/MembersPage";
import { PlayerPage } from "./members/PlayerPage";
import { usePath } from "./navigation";
import { DeadEnd, MemberLink, Problem, Reconnecting } from "./parts";
import { type AccountForm, useSession, VisitContext, type Warning } from "./session";
import { readAgain, useLive } from "./useLive";
import { WarningDialog } from "./WarningDialog";
import { isScored, playerName } from "./words";

/** The server tells of most changes as they happen, but not of what only expires. */
const SESSION_REFRESH_MS = 15_000;

/** A browser's tabs share its cookie, so each tells the others when that has changed. */
const tabs = new BroadcastChannel("session");
tabs.onmessage = readAgain;

export function App() {
  const path = usePath();
  const live = useLive(api.session, path, () => SESSION_REFRESH_MS);
  const { value: session, reload: refresh } = live;
  const [form, showAccountForm] = useState<AccountForm | null>(null);
  const [warning, setWarning] = useState<ComponentProps<typeof WarningDialog> | null>(null);
  const warn = (about: Warning) =>
    new Promise<boolean>((answer) => setWarning({ ...about, answer })).finally(() =>
      setWarning(null),
    );
  const identity = session?.player ? playerName(session.player) : "";
  useEffect(() => tabs.postMessage(identity), [identity]);

  if (!session) return <Reconnecting online={!live.problem} />;
  const member = session.player?.kind === "member" ? session.player : null;
  const visit = { ...session, member, identity, refresh, showAccountForm, warn };
  return (
    <VisitContext.Provider value={visit}>
      <Header path={path} />
      <Body path={path} />
      <footer>
        Pieces by Cburnett and Rfc1394, adapted by Stefan Haack for cm-chessboard, under{" "}
        <a href="https://creativecommons.org/licenses/by-sa/3.0/">CC BY-SA 3.0</a>.
      </footer>
      {form && <AccountDialog {...form} />}
      {warning && <WarningDialog {...warning} />}
    </VisitContext.Provider>
  );
}

function Body({ path }: { path: string }) {
  const lobby = useLobby(path);
  const begun = useNewsInTitle(lobby, path);
  return (
    <>
      {!path.startsWith("/games/") && <Banners {...{ lobby, begun }} isInLobby={path === "/"} />}
      <Page key={path} {...{ path, lobby }} />
    </>
  );
}

function Page({ path, lobby }: { path: string; lobby: Lobby }) {
  if (path === "/") return <LobbyPage lobby={lobby} />;
  if (path === "/players") return <MembersPage />;
  const [, kind, key = ""] = /^\/(\w+)\/([^/]+)$/.exec(path) ?? [];
  if (kind === "games" && /^\d{1,15}$/.test(key)) {
    return <GamePage id={Number(key)} lobby={lobby} />;
  }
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
