import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../api";
import { useAttempt, useRemembered } from "../hooks";
import { navigate, useTitle } from "../navigation";
import { DeadEnd, MemberLink, Problem } from "../parts";
import type { GameId } from "../protocol";
import { useMayStartMatch, useSession } from "../session";
import { useLive } from "../useLive";
import { termsName } from "../words";

/** The link that this browser accepted last, and the game that came of it. */
export function useAcceptedLink() {
  return useRemembered<{ token: string; game: GameId } | null>("accepted", null);
}

/** Only the challenger is told when a link is taken or withdrawn. */
const POLL_MS = 1_500;

export function ChallengePage({ token }: { token: string }) {
  const { member, games, showAccountForm } = useSession();
  const { attempt, busy, problem } = useAttempt();
  const mayStartMatch = useMayStartMatch();
  const [, remember] = useAcceptedLink();
  const live = useLive(
    () => api.challenge(token),
    token,
    () => POLL_MS,
  );
  const { value: challenge } = live;
  const ownGame = games.find(({ id }) => id === challenge?.game)?.id;
  useTitle("Challenge");
  useEffect(() => {
    if (ownGame) navigate(`/games/${ownGame}`, { replace: true });
  }, [ownGame]);

  if (!challenge) return live.problem ? <DeadEnd text={live.problem} /> : <main />;
  const { challenger, terms, game } = challenge;
  if (game) {
    return (
      <DeadEnd text={`this challenge from ${challenger.name} has been accepted`}>
        <a href={`/games/${game}`}>See the game</a>
      </DeadEnd>
    );
  }
  const withdraw = () => api.withdrawChallenge(token).then(() => navigate("/", { replace: true }));
  const accept = async () => {
    if (!(await mayStartMatch())) return;
    const { game } = await api.acceptChallenge(token);
    remember({ token, game });
    navigate(`/games/${game}`, { replace: true });
  };
  const signUp = () => showAccountForm({ kind: "sign-up", afterwards: () => attempt(accept) });
  const isOwn = challenger.name === member?.name;
  return (
    <main class="card narrow stack">
      <h1>
        {isOwn ? (
          "Challenge a friend"
        ) : (
          <>
            <MemberLink name={challenger.name} /> <small>{challenger.score}</small> challenges you
          </>
        )}
      </h1>
      <p>{termsName(terms)} · Scored</p>
      {isOwn && <LinkToShare />}
      <Problem text={problem} />
      <button
        type="button"
        class={isOwn ? "" : "primary large"}
        disabled={busy}
        onClick={() => (member ? attempt(isOwn ? withdraw : accept) : signUp())}
      >
        {isOwn ? "Withdraw the challenge" : member ? "Accept" : "Sign up to accept"}
      </button>
    </main>
  );
}

function LinkToShare() {
  const field = useRef<HTMLInputElement>(null);
  const [label, setLabel] = useState("Copy");
  const copy = async () => {
    field.current?.select();
    // The clipboard's own interface is missing on a plain http address.
    await (navigator.clipboard?.writeText(location.href) ?? document.execCommand("copy"));
    setLabel("Copied");
  };
  return (
    <>
      <div class="entry">
        <input ref={field} readOnly aria-label="The link" value={location.href} />
        <button type="button" class="primary" onClick={copy}>
          {label}
        </button>
      </div>
      <small>Send this link. The game opens here as soon as someone accepts it.</small>
    </>
  );
}
