// The server's HTTP routes.

import type {
  Challenge,
  Credentials,
  EngineGame,
  GameId,
  Link,
  Member,
  PasswordChange,
  Profile,
  Ranking,
  Refusal,
  Reviewing,
  Session,
  Started,
  Terms,
} from "./protocol";

/** Throws an error whose message is fit to show. */
async function call<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const headers = { "content-type": "application/json" };
  const request = body ? { method, headers, body: JSON.stringify(body) } : { method };
  const response = await fetch(`/api${path}`, request).catch(() => {
    throw new Error("the server cannot be reached");
  });
  const answer: unknown = await response.json().catch(() => undefined);
  if (!response.ok) {
    const refusal = answer as Refusal | undefined;
    throw new Error(refusal?.message ?? `the server answered with error ${response.status}`);
  }
  return answer as Answer;
}

export const api = {
  session: () => call<Session>("GET", "/session"),
  signUp: (credentials: Credentials) => call<Member>("POST", "/players", credentials),
  signIn: (credentials: Credentials) => call<Member>("POST", "/session", credentials),
  signOut: () => call<void>("DELETE", "/session"),
  changePassword: (change: PasswordChange) => call<void>("PUT", "/password", change),
  members: (search: string, skip: number) =>
    call<Ranking>("GET", `/players?${new URLSearchParams({ search, skip: `${skip}` })}`),
  profile: (encodedName: string, before?: GameId) =>
    call<Profile>("GET", `/players/${encodedName}${before ? `?before=${before}` : ""}`),
  playEngine: (game: EngineGame) => call<Started>("POST", "/games", game),
  review: (game: GameId) => call<Reviewing>("POST", `/games/${game}/review`),
  createChallenge: (terms: Terms) => call<Link>("POST", "/challenges", terms),
  challenge: (token: string) => call<Challenge>("GET", `/challenges/${token}`),
  acceptChallenge: (token: string) => call<Started>("POST", `/challenges/${token}/accept`),
  withdrawChallenge: (token: string) => call<void>("DELETE", `/challenges/${token}`),
};
