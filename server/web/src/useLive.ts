// What the server holds, kept current for as long as it is shown.

import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import type { Failure } from "./api";

const RETRY_MS = 1_000;
export const USUAL_MS = 3_000;

const readers = new Set<() => void>();

/** Has all that is shown read again, because something has changed. */
export function readAgain(): void {
  for (const read of readers) read();
}
document.addEventListener("visibilitychange", readAgain);

/**
 * Reads at once, whenever `key` changes, on any news, and now and then while the tab is in sight.
 * An answer whose `everyMs` is infinite is final.
 * After a failure the last answer stands, unless the server says that the thing is gone.
 */
export function useLive<Value>(
  read: () => Promise<Value>,
  key: unknown,
  everyMs: (value: Value) => number = () => USUAL_MS,
) {
  const [{ value, problem }, setKnown] = useState<{ value?: Value; problem?: string }>({});
  const live = useRef({ read, everyMs, asked: 0, shown: 0, timer: 0 }).current;
  Object.assign(live, { read, everyMs });

  const reload = useCallback(async (): Promise<Value | undefined> => {
    const number = ++live.asked;
    const answer = await live.read().then(
      (value) => ({ value, failure: undefined }),
      (failure: Failure) => ({ value: undefined, failure }),
    );
    const { value, failure } = answer;
    // Answers may overtake one another, and a failure does not outdate one that is on its way.
    if (number < live.shown) return value;
    const stands = failure && failure.code !== "not_found";
    if (!stands) live.shown = number;
    setKnown((last) => ({ value: stands ? last.value : value, problem: failure?.message }));
    clearTimeout(live.timer);
    const pause = stands ? RETRY_MS : value === undefined ? USUAL_MS : live.everyMs(value);
    if (pause === Infinity) readers.delete(reload);
    else live.timer = window.setTimeout(() => (document.hidden && !stands) || reload(), pause);
    return value;
  }, [live]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the key stands for what is read
  useEffect(() => {
    readers.add(reload);
    void reload();
    return () => {
      readers.delete(reload);
      clearTimeout(live.timer);
      live.shown = ++live.asked;
    };
  }, [key]);
  return { value, problem: problem ?? null, reload };
}

/** A list that grows by pages, all of which are kept current. */
export function useLivePages<Page extends { more: boolean }>(
  read: (earlier: Page[]) => Promise<Page>,
  key: string,
) {
  const [wanted, setWanted] = useState({ key, count: 1 });
  const count = wanted.key === key ? wanted.count : 1;
  const readAll = async () => {
    const pages: Page[] = [];
    while (pages.length < count && pages.at(-1)?.more !== false) pages.push(await read(pages));
    return pages;
  };
  const { value: pages = [], problem } = useLive(readAll, `${count} ${key}`);
  const showMore = () => setWanted({ key, count: pages.length + 1 });
  return { pages, problem, showMore: pages.at(-1)?.more ? showMore : undefined };
}
