import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../api";
import { useAttempt, useRemembered } from "../hooks";
import { navigate, useTitle } from "../navigation";
import { DeadEnd, MemberLink, Problem, Reconnecting } from "../parts";
import type { Challenge, GameId } from "../protocol";
import { useMayStartMatch, useSession } from "../session";
import { termsName } from "../words";
import { useLobby } from "./useLobby";

/** The link that this browser accepted last, and the game that came of it. */
export function useAcceptedLink() {
  return useRemembered<{ token: string; game: GameId } | null>("accepted", null);
}

export function ChallengePage({ token }: { token: string }) {
  const { member, showAccountForm } = useSession();
  const { attempt, busy, problem } = useAttempt();
  const mayStartMatch = useMayStartMatch();
  const [, remember] = useAcceptedLink();
  const [challenge, setChallenge] = useState<Challenge | null>(null);
  const { online } = useLobby({ replace: true });
  useTitle("Challenge");
  useEffect(() => {
    // It may have been accepted while the connection was down.
    if (online) void attempt(() => api.challenge(token).then(setChallenge));
  }, [attempt, token, online]);
  useEffect(() => {
    if (challenge?.game) navigate(`/games/${challenge.game}`, { replace: true });
  }, [challenge]);

  if (!challenge) return problem ? <DeadEnd text={problem} /> : <main />;
  const { challenger, terms } = challenge;
  const withdraw = () => api.withdrawChallenge(token).then(() => navigate("/", { replace: true }));
  const accept = async () => {
    if (!(await mayStartMatch())) return;
    const { game } = await api.acceptChallenge(token);
    remember({ token, game });
    setChallenge({ ...challenge, game });
  };
  const signUp = () => showAccountForm({ kind: "sign-up", afterwards: () => attempt(accept) });
  const isOwn = challenger.name === member?.name;
  return (
    <main class="card narrow stack">
      <Reconnecting online={online} />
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
