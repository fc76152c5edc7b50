import { useRef, useState } from "preact/hooks";
import { navigate } from "../navigation";
import type { LobbyMessage, LobbyRequest, Terms } from "../protocol";
import { useSession } from "../session";
import { useSocket } from "../socket";

export type Lobby = ReturnType<typeof useLobby>;

/** The lobby's lists and the visitor's place in its queue. It opens any game that they are given. */
export function useLobby({ replace = false } = {}) {
  const { member } = useSession();
  const [lists, setLists] = useState<Extract<LobbyMessage, { type: "lobby" }> | null>(null);
  const [seeking, setSeeking] = useState<Terms | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  /** What this tab has asked for. A seek ends with its socket, so it is made again on the next. */
  const wanted = useRef<Terms | null>(null);
  const wasOffline = useRef(false);

  const { send, online } = useSocket<LobbyRequest, LobbyMessage>("/api/lobby/socket", (message) => {
    if (message.type === "lobby") {
      setLists(message);
    } else if (message.type === "started") {
      navigate(`/games/${message.game}`, { replace });
    } else if (message.type === "refused") {
      if (message.code !== "not_signed_in" || wanted.current) setProblem(message.message);
    } else if (message.type === "seeking") {
      if (wasOffline.current && wanted.current && member) {
        send({ type: "seek", terms: wanted.current });
      } else {
        setSeeking(message.terms);
        if (!message.terms) wanted.current = null;
      }
      wasOffline.current = false;
    }
  });
  if (!online) wasOffline.current = true;

  const seek = (terms: Terms | null) => {
    setProblem(null);
    wanted.current = terms;
    if (!send(terms ? { type: "seek", terms } : { type: "cancel" })) {
      wasOffline.current = true;
      setSeeking(terms);
    }
  };
  return { lists, seeking, problem, online, seek };
}
