// One error: what is wrong with it, and another try.

import type { Frame, ReviewedError, Try } from "../protocol";
import { capitalised } from "../words";

/** What the visitor is doing at an error. */
export interface Study {
  isTrying?: boolean;
  tried?: { answer: Try; line: Frame[] } | "illegal";
  showsAnswer?: boolean;
  /** Where the board is, if it is on one of the lines. */
  place?: { line: Frame[]; index: number } | undefined;
}

/** The error as it is shown to someone who has not asked for the answer. */
export function hinted(fault: ReviewedError): ReviewedError {
  const { hint, punishment } = fault;
  return hint
    ? { ...fault, reason: hint.reason, punishment: punishment.slice(0, hint.plies) }
    : fault;
}

/** The study that follows a move in place of the error. */
export function afterTrying({ tries }: ReviewedError, move: string): Study {
  const answer = tries.find(({ spellings }) => spellings.includes(move));
  if (!answer) return { isTrying: true, tried: "illegal" };
  const sequel = (answer.steps ?? []).map(([from, to, fen], index) => {
    const played = { san: answer.line[index] ?? "", from, to, captured: null };
    return { fen, played, check: null, checks_left: null };
  });
  const line = [answer.frame, ...sequel];
  return { isTrying: true, tried: { answer, line }, place: { line, index: 0 } };
}

interface Props {
  fault: ReviewedError;
  san: string;
  study: Study;
  setStudy(study: Study): void;
}

export function Lesson({ fault, san, study, setStudy }: Props) {
  const { ply, side, judgement, symbol, reason, punishment, better } = fault;
  const { isTrying, tried, showsAnswer, place } = study;
  const moves = (line: Frame[], firstPly: number) =>
    line.map((frame, index) => (
      <button
        key={firstPly + index}
        type="button"
        aria-current={place?.line === line && place.index === index}
        onClick={() => setStudy({ ...study, place: { line, index } })}
      >
        {numbered(firstPly + index, frame.played?.san ?? "", index === 0)}
      </button>
    ));

  if (typeof tried === "object") {
    const { answer, line } = tried;
    return (
      <div class="lesson" role="status">
        <p class={answer.verdict}>{answer.text}</p>
        <p class="line">
          {moves(line, ply)} <small>{answer.line.slice(line.length - 1).join(" ")}</small>
        </p>
        <small>To try another, move a piece.</small>
      </div>
    );
  }
  if (isTrying) {
    return (
      <div class="lesson" role="status">
        {tried && <p class="bad">That move is not legal.</p>}
        <p>{`Find a better move for ${capitalised(side)} than ${san}.`}</p>
      </div>
    );
  }
  return (
    <div class="lesson">
      <p>
        <strong class={judgement}>{numbered(ply, san + symbol, true)}</strong>{" "}
        {capitalised(judgement)}. {reason}
      </p>
      {punishment.length > 0 && (
        <p class="line">
          <small>Then</small>
          {moves(punishment, ply + 1)}
        </p>
      )}
      {showsAnswer && (
        <p class="line">
          <small>Better</small>
          {moves(better, ply)}
        </p>
      )}
    </div>
  );
}

/** Plies count from 1. Black's move has a number only where it opens a line. */
export function numbered(ply: number, san: string, isFirst: boolean): string {
  if (ply % 2 === 1) return `${(ply + 1) / 2}. ${san}`;
  return isFirst ? `${ply / 2}… ${san}` : san;
}
