// A WebSocket that comes back by itself.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { SocketMessage } from "./protocol";
import { useSession } from "./session";

/** The server sends a heartbeat every ten seconds. */
const SILENCE_MS = 25_000;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 2_000;

interface Listener<Message> {
  onMessage(message: Message | SocketMessage): void;
  onOpen?(): void;
}

class Line<Request, Message extends { type: string }> {
  private socket: WebSocket | undefined;
  private timer = 0;
  private retryMs = FIRST_RETRY_MS;

  constructor(
    private readonly path: string,
    private readonly listener: Listener<Message>,
    private readonly onOnline: (online: boolean) => void,
  ) {}

  open = (): void => {
    this.close();
    const socket = new WebSocket(location.origin.replace("http", "ws") + this.path);
    socket.onopen = () => this.listener.onOpen?.();
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = this.retry;
    this.socket = socket;
    this.timer = window.setTimeout(this.retry, SILENCE_MS);
  };

  close(): void {
    clearTimeout(this.timer);
    if (this.socket) {
      this.socket.onopen = null;
      this.socket.onmessage = null;
      this.socket.onclose = null;
      this.socket.close();
    }
  }

  /** Returns whether the request left. */
  send(request: Request): boolean {
    const isOpen = this.socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.socket?.send(JSON.stringify(request));
    return isOpen;
  }

  private receive(message: Message | SocketMessage): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(this.retry, SILENCE_MS);
    if (message.type !== "refused") {
      this.retryMs = FIRST_RETRY_MS;
      this.onOnline(true);
    } else if ("code" in message && message.code === "not_found") {
      this.close();
    }
    this.listener.onMessage(message);
  }

  private retry = (): void => {
    this.close();
    this.onOnline(false);
    // The spread keeps a whole club from coming back in the same instant.
    this.timer = window.setTimeout(this.open, this.retryMs * (0.5 + Math.random() / 2));
    this.retryMs = Math.min(2 * this.retryMs, LONGEST_RETRY_MS);
  };
}

export function useSocket<Request, Message extends { type: string }>(
  path: string,
  listener: Listener<Message>,
): { send: (request: Request) => boolean; online: boolean } {
  const { identity } = useSession();
  const [online, setOnline] = useState(true);
  const latest = useRef(listener);
  latest.current = listener;
  const line = useMemo(() => {
    const onOpen = () => latest.current.onOpen?.();
    const onMessage = (message: Message | SocketMessage) => latest.current.onMessage(message);
    return new Line<Request, Message>(path, { onOpen, onMessage }, setOnline);
  }, [path]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a socket is its opener's for life
  useEffect(() => {
    line.open();
    // A new network leaves the old connection dead, with nothing to say so.
    addEventListener("online", line.open);
    return () => {
      removeEventListener("online", line.open);
      line.close();
    };
  }, [line, identity]);
  return useMemo(() => ({ send: (request) => line.send(request), online }), [line, online]);
}
