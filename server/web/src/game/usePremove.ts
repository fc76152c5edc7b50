import { useLayoutEffect, useMemo } from "preact/hooks";
import { useScoped } from "../hooks";
import { premoves } from "./reach";
import type { Table } from "./useGame";

/** The moves that a player can make on the board. Out of turn, one is kept until the turn comes. */
export function usePremove({ you, state, frames, rewrites }: Table, send: (move: string) => void) {
  const isWaiting = you !== null && state.turn !== you && !state.ending;
  const [premove, setPremove] = useScoped<{ text: string; ply: number } | null>(
    `${rewrites} ${!state.ending}`,
    null,
  );
  const fen = frames.at(-1)?.fen ?? "";
  const guesses = useMemo(() => (isWaiting ? premoves(fen, you) : null), [isWaiting, fen, you]);
  const moves = guesses ?? [...state.legal, ...state.castlings];

  useLayoutEffect(() => {
    if (!premove || state.ply < premove.ply) return;
    setPremove(null);
    if (state.ply === premove.ply && moves.includes(premove.text)) send(premove.text);
  });
  const play = (text: string) => {
    if (!isWaiting) send(text);
    else setPremove(moves.includes(text) ? { text, ply: state.ply + 1 } : null);
  };
  return { moves, play, premove: premove?.text, dropPremove: () => setPremove(null) };
}
