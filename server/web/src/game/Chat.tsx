import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GameRequest, Side } from "../protocol";
import type { ChatLog } from "./useGame";

interface Props {
  log: ChatLog;
  you: Side;
  opponent: string;
  online: boolean;
  /** A new one while a line is unanswered means that the line was refused. */
  notice: object | null;
  ask(request: GameRequest): void;
  /** Gets the opponent's latest line while it is new and out of sight, and null after that. */
  onUnread(line: string | null): void;
}

export function Chat({ log, you, opponent, online, notice, ask, onUnread }: Props) {
  const { lines, muted, arrivals } = log;
  const list = useRef<HTMLDivElement>(null);
  const end = useRef<HTMLDivElement>(null);
  const [draft, setDraft] = useState("");
  const lastSent = useRef<Extract<GameRequest, { type: "chat" }> | null>(null);
  if (lines.some(({ side, nonce }) => side === you && nonce === lastSent.current?.nonce)) {
    lastSent.current = null;
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: once for each new connection
  useEffect(() => {
    if (lastSent.current) ask(lastSent.current);
  }, [arrivals]);
  useEffect(() => {
    const refused = notice && lastSent.current;
    if (!refused) return;
    lastSent.current = null;
    setDraft((typed) => typed || refused.text);
  }, [notice]);
  useLayoutEffect(() => {
    if (lines.length > 0) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [lines.length]);

  const heard = lines.filter(({ side }) => side !== you);
  const read = useRef(heard.length);
  if (useIsInSight(end) || heard.length < read.current) read.current = heard.length;
  const unread = heard.length > read.current ? `Chat: ${heard.at(-1)?.text}` : null;
  useEffect(() => onUnread(unread), [unread, onUnread]);

  return (
    <section class="card chat" aria-label="Chat">
      <div class="heading">
        <h2>Chat</h2>
        <button
          type="button"
          class="quiet"
          disabled={!online}
          onClick={() => ask({ type: "mute", muted: !muted })}
        >
          {muted ? "Unmute" : "Mute"}
        </button>
      </div>
      <div ref={list} class="lines" role="log">
        <small class="centred">
          {muted ? `You have muted ${opponent}.` : "Spectators cannot read this."}
        </small>
        {lines.map(({ side, nonce, text }) => (
          <p key={`${side}${nonce}`} class={side === you ? "own" : ""} dir="auto">
            <span class="unseen">{side === you ? "You" : opponent}: </span>
            {text}
          </p>
        ))}
        <div ref={end} class="end" />
      </div>
      <form
        class="entry"
        onSubmit={(event) => {
          event.preventDefault();
          lastSent.current = {
            type: "chat",
            nonce: Math.floor(Math.random() * 2 ** 32),
            text: draft,
          };
          ask(lastSent.current);
          setDraft("");
        }}
      >
        <input
          aria-label="Message"
          placeholder="Say something"
          maxLength={300}
          autocomplete="off"
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <button type="submit" disabled={!online || !draft.trim()}>
          Send
        </button>
      </form>
    </section>
  );
}

function useIsInSight(element: { current: Element | null }): boolean {
  const [isInSight, setInSight] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((changes) =>
      setInSight(changes.at(-1)?.isIntersecting ?? false),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return isInSight;
}
