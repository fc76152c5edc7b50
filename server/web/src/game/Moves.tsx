// The score sheet, and stepping through it.

import { useLayoutEffect, useRef } from "preact/hooks";
import { useKey } from "../hooks";
import type { Fault, Frame } from "../protocol";

interface Props {
  frames: Frame[];
  ply: number;
  show(ply: number): void;
  faults?: Fault[];
}

export function Moves({ frames, ply, show, faults }: Props) {
  const sheet = useRef<HTMLOListElement>(null);
  const last = frames.length - 1;
  const steps = [
    { key: "Home", label: "First position", path: "M6 5v14M18 5l-8 7 8 7", to: 0 },
    { key: "ArrowLeft", label: "Previous move", path: "M16 5l-8 7 8 7", to: Math.max(0, ply - 1) },
    { key: "ArrowRight", label: "Next move", path: "M8 5l8 7-8 7", to: Math.min(last, ply + 1) },
    { key: "End", label: "Latest position", path: "M18 5v14M6 5l8 7-8 7", to: last },
  ];

  useKey((event) => {
    const step = steps.find(({ key }) => key === event.key);
    const isElsewhere = event.target instanceof Element && event.target.closest("input, dialog");
    if (step && !isElsewhere && !event.altKey && !event.metaKey) {
      event.preventDefault();
      show(step.to);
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
    const fault = faults?.find((it) => it.ply === index);
    return (
      played && (
        <button type="button" aria-current={index === ply} onClick={() => show(index)}>
          {played.san}
          {fault && <b class={fault.judgement}>{fault.symbol}</b>}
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
        {steps.map(({ key, label, path, to }) => (
          <button
            key={key}
            type="button"
            class={key === "End" && ply < last ? "primary" : ""}
            disabled={to === ply}
            onClick={() => show(to)}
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
