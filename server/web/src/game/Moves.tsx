// The score sheet, and stepping through it.

import { useLayoutEffect, useRef } from "preact/hooks";
import { useKey } from "../hooks";
import type { Frame } from "../protocol";

interface Props {
  frames: Frame[];
  ply: number;
  show(ply: number): void;
  marks?: Mark[];
  /** Where the arrows lead in place of the game's moves. One that is missing leads nowhere. */
  detour?: Partial<Record<"ArrowLeft" | "ArrowRight", () => void>> | undefined;
}

/** A review's verdict on a move. Its `kind` is the class that colours it. */
export interface Mark {
  ply: number;
  symbol: string;
  kind: string;
}

export function Moves({ frames, ply, show, marks, detour }: Props) {
  const sheet = useRef<HTMLOListElement>(null);
  const last = frames.length - 1;
  const steps = [
    { key: "Home", label: "First position", path: "M6 5v14M18 5l-8 7 8 7", to: 0 },
    { key: "ArrowLeft", label: "Previous move", path: "M16 5l-8 7 8 7", to: Math.max(0, ply - 1) },
    { key: "ArrowRight", label: "Next move", path: "M8 5l8 7-8 7", to: Math.min(last, ply + 1) },
    { key: "End", label: "Latest position", path: "M18 5v14M6 5l8 7-8 7", to: last },
  ].map(({ to, ...step }) => {
    const { key } = step;
    if (detour && (key === "ArrowLeft" || key === "ArrowRight"))
      return { ...step, go: detour[key] };
    return { ...step, go: to === ply && !detour ? undefined : () => show(to) };
  });

  useKey((event) => {
    const step = steps.find(({ key }) => key === event.key);
    const isElsewhere = event.target instanceof Element && event.target.closest("input, dialog");
    if (step && !isElsewhere && !event.altKey && !event.metaKey) {
      event.preventDefault();
      step.go?.();
    }
  });
  // Only the sheet scrolls. On a phone, scrollIntoView would move the board out of sight.
  useLayoutEffect(() => {
    const row = sheet.current?.children[Math.max(0, ply - 1) >> 1];
    if (row instanceof HTMLElement) {
      sheet.current?.scrollTo(0, row.offsetTop - sheet.current.clientHeight / 2);
    }
  }, [ply]);

  const cell = (index: number) => {
    const played = frames[index]?.played;
    const mark = marks?.find((it) => it.ply === index);
    return (
      played && (
        <button type="button" aria-current={index === ply} onClick={() => show(index)}>
          {played.san}
          {mark && <b class={mark.kind}>{mark.symbol}</b>}
        </button>
      )
    );
  };
  return (
    <>
      <ol ref={sheet} class="sheet" aria-label="Moves">
        {[...Array(Math.ceil(last / 2)).keys()].map((row) => (
          <li key={row}>
            <span>{row + 1}</span>
            {cell(2 * row + 1)}
            {cell(2 * row + 2)}
          </li>
        ))}
      </ol>
      <div class="buttons steps">
        {steps.map(({ key, label, path, go }) => (
          <button
            key={key}
            type="button"
            class={key === "End" && ply < last && !marks ? "primary" : ""}
            disabled={!go}
            onClick={go}
          >
            <svg viewBox="0 0 24 24">
              <title>{label}</title>
              <path d={path} />
            </svg>
          </button>
        ))}
      </div>
    </>
  );
}
