import { useMemo, useRef, useState } from "preact/hooks";
import { useFading, useScoped } from "../hooks";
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
import { termsName } from "../words";

export type Lobby = ReturnType<typeof useLobby>;

/** What this tab has asked for. A connection can fail unseen, so the next one asks again. */
interface Wish {
  terms: Terms | null;
  isAnswered: boolean;
  /** The member's games when they asked. */
  known: GameId[];
}

/** The lobby's lists and the visitor's place in its queue. It opens any game that they are given. */
export function useLobby({ replace = false } = {}) {
  const { member: visitor, games, refresh } = useSession();
  const name = visitor?.name;
  const latestGames = useRef(games);
  latestGames.current = games;
  const [lists, setLists] = useState<Extract<LobbyMessage, { type: "lobby" }> | null>(null);
  const [seeking, setSeeking] = useScoped<Terms | null>(name, null);
  const [problem, setProblem] = useScoped<string | null>(name, null);
  /** A refusal is shown beside the button that led to it. */
  const [hasJoined, setJoined] = useState(false);
  /** A socket is its opener's for life, so after a sign-in it takes a new one to ask for anything. */
  const [hasOwnSocket, setOwnSocket] = useScoped(name, false);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a wish ends with its member's sign-in
  const wish = useMemo((): Wish => ({ terms: null, isAnswered: true, known: [] }), [name]);

  useFading(problem, () => setProblem(null));

  const seek = (terms: Terms | null) => {
    Object.assign(wish, {
      terms,
      isAnswered: false,
      known: latestGames.current.map(({ id }) => id),
    });
    setProblem(null);
    setJoined(false);
    setSeeking(terms);
    send(terms ? { type: "seek", terms } : { type: "cancel" });
  };
  const onOpen = async () => {
    setProblem(null);
    setOwnSocket(true);
    if (wish.terms) {
      // The search may have succeeded while the connection was down.
      wish.isAnswered = false;
      const found = (await refresh())?.games.find(({ id }) => !wish.known.includes(id));
      if (found) {
        navigate(`/games/${found.id}`, { replace });
        return;
      }
    }
    if (!wish.isAnswered) seek(wish.terms);
  };
  const settle = (terms: Terms | null) => {
    Object.assign(wish, { terms: terms && wish.terms && terms, isAnswered: true });
    setSeeking(terms);
  };
  const onMessage = (message: LobbyMessage | SocketMessage) => {
    if (message.type === "lobby") {
      setLists(message);
    } else if (message.type === "started") {
      navigate(`/games/${message.game}`, { replace });
    } else if (message.type === "refused") {
      if (!wish.isAnswered) settle(null);
      if (message.code !== "not_signed_in") setProblem(message.message);
    } else if (message.type === "seeking") {
      const [told, wished] = [message.terms, wish.terms].map((it) => it && termsName(it));
      if (wish.isAnswered || told === wished) settle(message.terms);
    }
  };
  const { send, online } = useSocket<LobbyRequest, LobbyMessage>("/api/lobby/socket", {
    onOpen,
    onMessage,
  });

  const join = ({ member, terms }: Waiting) => {
    const hasLeft = send({ type: "join", name: member.name, terms });
    setJoined(true);
    setProblem(hasLeft ? null : "the server cannot be reached");
  };
  const problems = { problem: hasJoined ? null : problem, joinProblem: hasJoined ? problem : null };
  return { lists, seeking, ...problems, online, hasOwnSocket, seek, join };
}
