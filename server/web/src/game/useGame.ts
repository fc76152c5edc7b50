// A game as the server has told it.

import { useReducer } from "preact/hooks";
import type {
  ChatLine,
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

interface View {
  table: Table | null;
  log: ChatLog | null;
  /** Sent, and not yet answered. */
  pending: Move | null;
  /** A refusal, or word that an offer was declined. */
  notice: { text: string } | null;
}

type News = GameMessage | SocketMessage | { type: "asked"; request: GameRequest };

function told(view: View, table: Omit<Table, "toldAt">): View {
  const hasMovedOn = table.state.ply !== view.table?.state.ply || table.state.ending;
  const next = { ...view, table: { ...table, toldAt: performance.now() } };
  return hasMovedOn ? { ...next, pending: null, notice: null } : next;
}

function update(view: View, news: News): View {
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
      if (news.by === table?.you) return view;
      return { ...view, notice: { text: `${news.by} declines the ${news.offer}` } };
    case "refused":
      return { ...view, pending: null, notice: { text: news.message } };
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
    notice: null,
  });
  const socket = useSocket<GameRequest, GameMessage>(`/api/games/${id}/socket`, (message) => {
    // The ply makes it safe to send again a move that may have been lost with the connection.
    if (message.type === "game" && view.pending?.ply === message.state.ply)
      socket.send(view.pending);
    dispatch(message);
  });
  const ask = (request: GameRequest) => {
    dispatch({ type: "asked", request });
    socket.send(request);
  };
  return { ...view, ask, online: socket.online };
}
