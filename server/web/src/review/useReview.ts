import { useEffect, useState } from "preact/hooks";
import { api } from "../api";
import type { GameId, Reviewing } from "../protocol";

const POLL_MS = 500;
const RETRY_MS = 3_000;

/** Asks for a game's review until it is ready. */
export function useReview(game: GameId): Reviewing & { problem: string | null } {
  const [answer, setAnswer] = useState({
    percent: 0,
    review: null as Reviewing["review"],
    problem: null as string | null,
  });
  useEffect(() => {
    let timer = 0;
    let isWanted = true;
    const askAgain = (afterMs: number) => {
      if (isWanted) timer = window.setTimeout(ask, afterMs);
    };
    const ask = () =>
      api.review(game).then(
        (reviewing) => {
          setAnswer({ ...reviewing, problem: null });
          if (!reviewing.review) askAgain(POLL_MS);
        },
        ({ message }: Error) => {
          setAnswer((last) => ({ ...last, problem: message }));
          askAgain(RETRY_MS);
        },
      );
    void ask();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [game]);
  return answer;
}
