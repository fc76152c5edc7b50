// The server's HTTP routes.

import type {
  Challenge,
  Code,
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

/** A request on a weak connection may never end by itself, and a review is slow to arrive. */
const PATIENCE_MS = { head: 15_000, body: 120_000 };

/** Its message is fit to show. It has a code if the server refused. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly code?: Code,
  ) {
    super(message);
  }
}

async function call<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const content = body && {
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const request = new AbortController();
  const within = <Part>(milliseconds: number, part: Promise<Part>) => {
    const timer = setTimeout(() => request.abort(), milliseconds);
    return part.catch(() => undefined).finally(() => clearTimeout(timer));
  };
  const options = { method, signal: request.signal, ...content };
  const response = await within(PATIENCE_MS.head, fetch(`/api${path}`, options));
  const answer: unknown = response && (await within(PATIENCE_MS.body, response.json()));
  if (response?.ok && (answer !== undefined || response.status === 204)) return answer as Answer;
  const refusal = answer as Refusal | undefined;
  throw new Failure(refusal?.message ?? "the server cannot be reached", refusal?.code);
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
