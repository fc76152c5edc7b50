// A game as the server has told it.

import { useReducer } from "preact/hooks";
import { useFading } from "../hooks";
import type {
  ChatLine,
  Code,
  Frame,
  GameId,
  GameMessage,
  GameRequest,
  Side,
  SocketMessage,
  State,
  Summary,
} from "../protocol";
import { useSocket } from "../socket";

export interface Table {
  summary: Summary;
  you: Side | null;
  frames: Frame[];
  state: State;
  /** The squares that a king wins by reaching. */
  goal: string[];
  /** The seconds by which a spectator is kept behind. */
  delay: number;
  /** How often moves have been taken back. Whatever rested on the old ones must then go. */
  rewrites: number;
  /** When `state` arrived, by `performance.now()`. Its times count from then. */
  toldAt: number;
}

export interface ChatLog {
  lines: ChatLine[];
  muted: boolean;
  /** How often the whole log has come, as it does on each connection. */
  arrivals: number;
}

type Move = Extract<GameRequest, { type: "move" }>;

/** Word that an offer was declined, and the ply at which it came. */
export type Declined = Extract<GameMessage, { type: "declined" }> & { ply: number };

interface View {
  table: Table | null;
  log: ChatLog | null;
  /** Sent, and not yet answered. */
  pending: Move | null;
  /** Whether the server has said nothing since the last request. */
  isUnanswered: boolean;
  /** A refusal. */
  notice: { text: string; code: Code } | null;
  declined: Declined | null;
}

type News =
  GameMessage | SocketMessage | { type: "asked"; request: GameRequest } | { type: "faded" };

/** Whether `later` has all the positions of `earlier`. */
function continues(earlier: Frame[], later: Frame[]): boolean {
  return earlier.every(({ fen }, ply) => later[ply]?.fen === fen);
}

function told(view: View, table: Omit<Table, "toldAt" | "rewrites">): View {
  const { table: before } = view;
  const isRewritten = !continues(before?.frames ?? [], table.frames);
  const rewrites = (before?.rewrites ?? 0) + Number(isRewritten);
  const { ply, offers, ending } = table.state;
  // It outlasts a move by each side, since the first may come in the same instant.
  const { declined: last } = view;
  const isPast = isRewritten || !ending !== !before?.state.ending;
  const declined = last && !isPast && ply < last.ply + 2 && !offers[last.offer] ? last : null;
  const next = { ...view, declined, table: { ...table, rewrites, toldAt: performance.now() } };
  if (isRewritten || ply !== before?.state.ply || ending) {
    return { ...next, pending: null, notice: null };
  }
  return before.state.paused && !table.state.paused ? { ...next, notice: null } : next;
}

function update(before: View, news: News): View {
  const isFromGame = news.type !== "heartbeat" && news.type !== "faded";
  const view = isFromGame ? { ...before, isUnanswered: news.type === "asked" } : before;
  const { table, log } = view;
  switch (news.type) {
    case "game":
      return told({ ...view, notice: null }, news);
    case "moved":
    case "state": {
      if (!table) return view;
      const frames = news.type === "moved" ? [...table.frames, news.frame] : table.frames;
      const { state } = news;
      return told(view, { ...table, state, frames: frames.slice(0, state.ply + 1) });
    }
    case "chat_log":
      return { ...view, log: { ...news, arrivals: (log?.arrivals ?? 0) + 1 } };
    case "chat": {
      const { side, nonce } = news.line;
      if (!log || log.lines.some((line) => line.side === side && line.nonce === nonce)) return view;
      return { ...view, log: { ...log, lines: [...log.lines, news.line] } };
    }
    case "declined":
      if (!table || (news.by === table.you && !news.moved)) return view;
      return { ...view, declined: { ...news, ply: table.state.ply } };
    case "refused":
      // The header shows that a session has ended.
      if (news.code === "not_signed_in") return { ...view, pending: null };
      return { ...view, pending: null, notice: { text: news.message, code: news.code } };
    case "faded":
      return { ...view, notice: null };
    case "asked":
      return {
        ...view,
        notice: null,
        pending: news.request.type === "move" ? news.request : view.pending,
      };
    case "heartbeat":
      return view;
  }
}

export function useGame(id: GameId) {
  const [view, dispatch] = useReducer(update, {
    table: null,
    log: null,
    pending: null,
    isUnanswered: false,
    notice: null,
    declined: null,
  });
  const socket = useSocket<GameRequest, GameMessage>(`/api/games/${id}/socket`, {
    onMessage(message) {
      // The ply makes it safe to send again a move that may have been lost with the connection.
      const { pending, table } = view;
      if (message.type === "game" && pending?.ply === message.state.ply) {
        if (continues(table?.frames ?? [], message.frames)) socket.send(pending);
      }
      dispatch(message);
    },
  });
  const { notice, table } = view;
  const isPassing = notice?.code === "too_fast" || notice?.code === "storage";
  useFading(isPassing && table && !table.state.paused && notice, () => dispatch({ type: "faded" }));
  const ask = (request: GameRequest) => {
    dispatch({ type: "asked", request });
    socket.send(request);
  };
  return { ...view, ask, online: socket.online };
}
