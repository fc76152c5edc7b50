import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useFading, useRemembered, useScoped } from "../hooks";
import { navigate } from "../navigation";
import type {
  GameId,
  LobbyMessage,
  LobbyRequest,
  SocketMessage,
  Terms,
  Waiting,
} from "../protocol";
import { useSession } from "../session";
import { useSocket } from "../socket";
import { readAgain } from "../useLive";
import { isScored, termsName } from "../words";

export type Lobby = ReturnType<typeof useLobby>;

/** Only the server's word begins a search or ends it. */
export const SEARCH_STAGES = {
  asking: "Starting the search…",
  waiting: "Looking for an opponent",
  cancelling: "Cancelling…",
};

interface Search {
  terms: Terms;
  stage: keyof typeof SEARCH_STAGES;
}

/** What this tab has asked for. A connection can fail unseen, so the next one asks again. */
interface Wish {
  terms: Terms | null;
  isAnswered: boolean;
  /** The member's games when they asked. */
  known: GameId[];
}

/** The visitor's line to the lobby, on every page: their search, their news, and its lists. */
export function useLobby(path: string) {
  const { identity, games, refresh } = useSession();
  const latest = useRef({ games, path });
  latest.current = { games, path };
  const [lists, setLists] = useScoped<Extract<LobbyMessage, { type: "lobby" }> | null>(path, null);
  const [search, setSearch] = useScoped<Search | null>(identity, null);
  const [problem, setProblem] = useScoped<string | null>(identity, null);
  /** A refusal is shown beside the button that led to it. */
  const [hasJoined, setJoined] = useState(false);
  /** A socket is its opener's for life, so after a sign-in it takes a new one to ask for anything. */
  const [hasOwnSocket, setOwnSocket] = useScoped(identity, false);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a wish ends with its member's sign-in
  const wish = useMemo((): Wish => ({ terms: null, isAnswered: true, known: [] }), [identity]);

  /** Loading the page again closes its socket, and the search with it. */
  const [wasSeeking, rememberSeeking] = useRemembered("seeking", false, "sessionStorage");
  const isCutOff = useRef(wasSeeking);

  useFading(problem, () => setProblem(null));

  const seek = (terms: Terms | null) => {
    const known = latest.current.games.map(({ id }) => id);
    Object.assign(wish, { terms, isAnswered: false, known });
    isCutOff.current = false;
    setProblem(null);
    setJoined(false);
    setSearch(terms ? { terms, stage: "asking" } : search && { ...search, stage: "cancelling" });
    send(terms ? { type: "seek", terms } : { type: "cancel" });
  };
  const settle = (terms: Terms | null) => {
    Object.assign(wish, { terms: terms && wish.terms && terms, isAnswered: true });
    setSearch(terms && { terms, stage: "waiting" });
    rememberSeeking(wish.terms !== null);
    if (isCutOff.current && !terms) setProblem("your search for an opponent has ended");
    isCutOff.current &&= terms !== null;
  };
  /** Nobody is taken from a game that they are playing. Its headline shows the way. */
  const enter = (game: GameId) => {
    const { games, path } = latest.current;
    if (!games.some(({ id }) => path === `/games/${id}`)) navigate(`/games/${game}`);
  };
  const isSeeking = () => wish.terms !== null || !wish.isAnswered;
  const onOpen = async () => {
    setProblem(null);
    setOwnSocket(true);
    if (path !== "/") send({ type: "lists", wanted: false });
    if (!isSeeking()) return readAgain();
    // The search may have succeeded while the connection was down.
    wish.isAnswered = false;
    const { games = [] } = (await refresh()) ?? {};
    const found = games.find((game) => isScored(game) && !wish.known.includes(game.id));
    if (found) {
      settle(null);
      enter(found.id);
    } else if (!wish.isAnswered) {
      seek(wish.terms);
    }
  };
  const onMessage = (message: LobbyMessage | SocketMessage) => {
    if (message.type === "lobby") {
      setLists(message);
    } else if (message.type === "changed") {
      readAgain();
    } else if (message.type === "started") {
      if (path === "/" || isSeeking()) enter(message.game);
    } else if (message.type === "refused") {
      if (!wish.isAnswered) settle(null);
      if (message.code === "not_signed_in") readAgain();
      else setProblem(message.message);
    } else if (message.type === "seeking") {
      const [told, wished] = [message.terms, wish.terms].map((it) => it && termsName(it));
      if (wish.isAnswered || told === wished) settle(message.terms);
    }
  };
  const { send, online } = useSocket<LobbyRequest, LobbyMessage>("/api/lobby/socket", {
    onOpen,
    onMessage,
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new connection says it as it opens
  useEffect(() => void send({ type: "lists", wanted: path === "/" }), [path]);

  const join = ({ member, terms }: Waiting) => {
    const hasLeft = send({ type: "join", name: member.name, terms });
    setJoined(true);
    setProblem(hasLeft ? null : "the server cannot be reached");
  };
  const problems = { problem: hasJoined ? null : problem, joinProblem: hasJoined ? problem : null };
  // A lost connection takes the search with it, and the next one asks again.
  const shown: Search | null =
    !online && search?.stage === "waiting" ? { ...search, stage: "asking" } : search;
  return { lists, search: shown, ...problems, online, hasOwnSocket, seek, join };
}
