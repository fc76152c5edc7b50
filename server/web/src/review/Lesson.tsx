// One error: what is wrong with it, and another try.

import type { Fault, Frame, Try } from "../protocol";
import { capitalised } from "../words";

/** What the visitor is doing at an error. */
export interface Study {
  isTrying?: boolean;
  tried?: Try | "illegal";
  showsAnswer?: boolean;
  /** A position from one of the lines. */
  frame?: Frame;
}

interface Props {
  fault: Fault;
  san: string;
  study: Study;
  setStudy(study: Study): void;
}

export function Lesson({ fault, san, study, setStudy }: Props) {
  const { ply, side, judgement, symbol, reason, punishment, better } = fault;
  const { isTrying, tried, showsAnswer } = study;
  const line = (label: string, frames: Frame[], firstPly: number) =>
    frames.length > 0 && (
      <p class="line">
        <small>{label}</small>
        {frames.map((frame, index) => (
          <button
            key={firstPly + index}
            type="button"
            aria-current={frame === study.frame}
            onClick={() => setStudy({ ...study, frame })}
          >
            {numbered(firstPly + index, frame.played?.san ?? "", index === 0)}
          </button>
        ))}
      </p>
    );

  return (
    <div class="lesson">
      {!isTrying && (
        <>
          <p>
            <strong class={judgement}>{numbered(ply, san + symbol, true)}</strong>{" "}
            {capitalised(judgement)}. {reason}
          </p>
          {line("Then", punishment, ply + 1)}
          {showsAnswer && line("Better", better, ply)}
        </>
      )}
      {isTrying && typeof tried === "object" && (
        <p role="status">
          <strong class={tried.verdict}>
            {numbered(ply, tried.frame.played?.san ?? "", true)}
          </strong>{" "}
          {tried.text} <small>{tried.line.join(" ")}</small>
        </p>
      )}
      {isTrying && typeof tried !== "object" && (
        <p role="status">
          {tried && "That move is not legal. "}Find a better move for {capitalised(side)} than {san}
          .
        </p>
      )}
      <div class="buttons">
        <button type="button" class="primary" onClick={() => setStudy({ isTrying: true })}>
          Try again
        </button>
        <button
          type="button"
          disabled={showsAnswer}
          onClick={() => setStudy({ showsAnswer: true })}
        >
          Show the answer
        </button>
      </div>
    </div>
  );
}

/** Plies count from 1. Black's move has a number only where it opens a line. */
function numbered(ply: number, san: string, isFirst: boolean): string {
  if (ply % 2 === 1) return `${(ply + 1) / 2}. ${san}`;
  return isFirst ? `${ply / 2}… ${san}` : san;
}
