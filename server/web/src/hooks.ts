import { useCallback, useEffect, useState } from "preact/hooks";

/** The time, as `performance.now()` has it. While `ticking`, the component is drawn again. */
export function useNow(ticking: boolean, everyMs: number): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (!ticking) return undefined;
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), everyMs);
    return () => clearInterval(timer);
  }, [ticking, everyMs]);
  return performance.now();
}

/** Runs work that talks to the server, and keeps the reason if it fails. */
export function useAttempt() {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);
  const attempt = useCallback(async (work: () => Promise<void>) => {
    setBusy(true);
    setProblem(null);
    await work().catch((error: Error) => setProblem(error.message));
    setBusy(false);
  }, []);
  return { attempt, busy, problem };
}

/** State that this browser remembers, where it is allowed to. */
export function useRemembered<Value>(key: string, fallback: Value) {
  const storageKey = `lucena.1.${key}`;
  const [value, setValue] = useState<Value>(() => {
    try {
      return JSON.parse(localStorage.getItem(storageKey) ?? "");
    } catch {
      return fallback;
    }
  });
  const remember = (next: Value) => {
    setValue(next);
    try {
      localStorage.setItem(storageKey, JSON.stringify(next));
    } catch {
      // It still holds until the page is closed.
    }
  };
  return [value, remember] as const;
}
