import { useCallback, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { readAgain } from "./useLive";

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

/** State that goes back to `initial` whenever `scope` changes, so that it never outlives its cause. */
export function useScoped<Value>(scope: unknown, initial: Value) {
  const [, setChanges] = useState(0);
  const cell = useRef({ scope, value: initial });
  if (cell.current.scope !== scope) cell.current = { scope, value: initial };
  const set = useCallback((value: Value) => {
    if (cell.current.value !== value) setChanges((changes) => changes + 1);
    cell.current.value = value;
  }, []);
  return [cell.current.value, set] as const;
}

/** Whether `scope` has stayed the same for so long. */
export function useLasted(scope: unknown, milliseconds: number): boolean {
  const [hasLasted, setLasted] = useScoped(scope, false);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each scope waits anew
  useEffect(() => {
    const timer = setTimeout(() => setLasted(true), milliseconds);
    return () => clearTimeout(timer);
  }, [scope]);
  return hasLasted;
}

/** Runs work that talks to the server, and if it fails keeps the reason while `scope` lasts. */
export function useAttempt(scope?: unknown) {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useScoped<string | null>(scope, null);
  const attempt = useCallback(
    async (work: () => Promise<unknown>) => {
      setBusy(true);
      setProblem(null);
      await work().catch((error: Error) => {
        setProblem(error.message);
        // The page may have offered what is no longer possible.
        readAgain();
      });
      setBusy(false);
    },
    [setProblem],
  );
  return { attempt, busy, problem };
}

/** Hears the keys that are pressed anywhere in the page. */
export function useKey(onKey: (event: KeyboardEvent) => void): void {
  useLayoutEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

/** State that this browser remembers, or only this tab, where it is allowed to. */
export function useRemembered<Value>(
  key: string,
  fallback: Value,
  storage: "localStorage" | "sessionStorage" = "localStorage",
) {
  const storageKey = `lucena.1.${key}`;
  const [value, setValue] = useState<Value>(() => {
    try {
      return JSON.parse(window[storage].getItem(storageKey) ?? "");
    } catch {
      return fallback;
    }
  });
  const remember = (next: Value) => {
    setValue(next);
    try {
      window[storage].setItem(storageKey, JSON.stringify(next));
    } catch {
      // It still holds until the page is closed.
    }
  };
  return [value, remember] as const;
}

const FADING_MS = 10_000;

/** Calls `forget` once a message has had time to be read, if nothing will say that it is past. */
export function useFading(message: unknown, forget: () => void): void {
  // biome-ignore lint/correctness/useExhaustiveDependencies: the time counts from the message
  useEffect(() => {
    const timer = message ? setTimeout(forget, FADING_MS) : undefined;
    return () => clearTimeout(timer);
  }, [message]);
}
