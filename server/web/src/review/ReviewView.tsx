// A finished game with its errors, in place of the board and the controls.

import { useEffect } from "preact/hooks";
import { api } from "../api";
import { Board } from "../game/Board";
import { Moves } from "../game/Moves";
import { Stage, type View } from "../game/Stage";
import { useScoped } from "../hooks";
import { Problem } from "../parts";
import type { Review, Side } from "../protocol";
import { useLive } from "../useLive";
import { capitalised } from "../words";
import { Graph } from "./Graph";
import { Lesson, type Study } from "./Lesson";

const POLL_MS = 500;

export function ReviewView({ close, ...view }: View & { close(): void }) {
  const { table, bottom, ply, show } = view;
  const { frames, goal, summary, you } = table;
  const { value, problem } = useLive(
    () => api.review(summary.id),
    summary.id,
    ({ review }) => (review ? Infinity : POLL_MS),
  );
  const { percent = 0, review } = value ?? {};
  const [study, setStudy] = useScoped<Study>(ply, {});
  const faults = review?.faults ?? [];
  const fault = faults.find((it) => it.ply === ply);
  const own = faults.filter(({ side }) => side === you);
  const toLearnFrom = own.length > 0 ? own : faults;
  const next = toLearnFrom.find((it) => it.ply > ply) ?? toLearnFrom[0];

  const tried = typeof study.tried === "object" ? study.tried : undefined;
  const awaited = study.isTrying && !tried ? fault : undefined;
  const frame = study.frame ?? tried?.frame ?? frames[awaited ? ply - 1 : ply];
  // On a phone, the button that was pressed may lie a screen below the board.
  // biome-ignore lint/correctness/useExhaustiveDependencies: on opening, and for each new try
  useEffect(() => {
    const block = matchMedia("(width < 720px)").matches ? "start" : "nearest";
    document.querySelector(".headline")?.scrollIntoView({ block });
  }, [awaited]);
  const tryMove = (move: string) => {
    const found = fault?.tries.find(({ spellings }) => spellings.includes(move));
    setStudy({ isTrying: true, tried: found ?? "illegal" });
  };

  return (
    <>
      <Stage {...view}>
        {frame && (
          <Board
            {...{ frame, bottom, goal }}
            occasion={frame}
            mover={awaited?.side ?? null}
            moves={awaited?.tries.flatMap(({ spellings }) => spellings) ?? []}
            onMove={tryMove}
          />
        )}
      </Stage>
      <section class="card panel review" aria-label="Review">
        {!review && (
          <label class="lesson">
            Lucena is looking at the game…
            <progress max={100} value={percent} />
            <Problem text={problem} />
          </label>
        )}
        {review && fault && (
          <Lesson {...{ fault, study, setStudy }} san={frames[ply]?.played?.san ?? ""} />
        )}
        {review && !fault && <Overview review={review} ply={ply} />}
        {review && <Graph {...{ review, ply, show }} />}
        <Moves {...{ frames, ply, show, faults }} />
        <div class="controls buttons">
          <button type="button" disabled={!next} onClick={() => next && show(next.ply)}>
            Next error
          </button>
          <button type="button" onClick={close}>
            Close the review
          </button>
        </div>
      </section>
    </>
  );
}

function Overview({
  review: { accuracy, assessments, faults },
  ply,
}: {
  review: Review;
  ply: number;
}) {
  const row = (side: Side) => (
    <tr>
      <th scope="row">{capitalised(side)}</th>
      <td>{accuracy[side] === null ? "–" : `${accuracy[side]}%`}</td>
      {["inaccuracy", "mistake", "blunder"].map((kind) => (
        <td key={kind}>
          {faults.filter((it) => it.side === side && it.judgement === kind).length}
        </td>
      ))}
    </tr>
  );
  return (
    <div class="lesson">
      <table>
        <thead>
          <tr>
            <td />
            <th>Accuracy</th>
            <th class="inaccuracy" title="Inaccuracies">
              ?!
            </th>
            <th class="mistake" title="Mistakes">
              ?
            </th>
            <th class="blunder" title="Blunders">
              ??
            </th>
          </tr>
        </thead>
        <tbody>
          {row("white")}
          {row("black")}
        </tbody>
      </table>
      <small>This position: {assessments[ply]?.score}</small>
    </div>
  );
}
