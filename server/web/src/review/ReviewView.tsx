// A finished game with its errors, in place of the board and the controls.

import { useEffect, useMemo } from "preact/hooks";
import { api } from "../api";
import { Board } from "../game/Board";
import { Moves } from "../game/Moves";
import { Stage, type View } from "../game/Stage";
import { useScoped } from "../hooks";
import { Problem } from "../parts";
import { useLive } from "../useLive";
import { Graph } from "./Graph";
import { afterTrying, hinted, Lesson, type Study } from "./Lesson";
import { Overview } from "./Overview";

const POLL_MS = 500;

interface Props extends View {
  /** Whether it shows the game in figures, whatever the verdict on its last move. */
  isSummary: boolean;
  close(): void;
}

export function ReviewView({ isSummary, close, ...view }: Props) {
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
  const isShown = (it: { ply: number }) => it.ply === ply && !isSummary;
  const whole = faults.find(isShown);
  const guarded = useMemo(() => whole && hinted(whole), [whole]);
  const fault = study.showsAnswer ? whole : guarded;
  const praised = review?.praise?.find(isShown);
  const own = faults.filter(({ side }) => side === you);
  const toLearnFrom = own.length > 0 ? own : faults;
  const next = toLearnFrom.find((it) => it.ply > ply) ?? toLearnFrom[0];

  const marks = [
    ...faults.map((it) => ({ ...it, kind: it.judgement })),
    ...(review?.praise ?? []).map((it) => ({ ...it, kind: "best" })),
  ];

  const { tried } = study;
  // The position before a try is the start of its line, so that the arrows stay on it.
  const place = study.place ?? (typeof tried === "object" ? { ...tried, index: -1 } : undefined);
  const puzzle = study.isTrying ? fault : undefined;
  const source = frames[puzzle ? ply - 1 : ply];
  const frame = place?.line[place.index] ?? source;
  const goTo = (to: Study["place"]) => () => setStudy({ ...study, place: to });
  const detour = place && {
    ArrowLeft:
      study.place && goTo(place.index > 0 ? { ...place, index: place.index - 1 } : undefined),
    ArrowRight: place.line[place.index + 1] && goTo({ ...place, index: place.index + 1 }),
  };
  const showAnswer = () =>
    setStudy({ showsAnswer: true, place: fault && { line: fault.better, index: 0 } });
  const showInGame = (to: number) => {
    setStudy({});
    show(to);
  };
  // The layout has the whole board and the lesson on the first screen.
  // biome-ignore lint/correctness/useExhaustiveDependencies: on opening, and for each move and puzzle
  useEffect(() => void scrollTo(0, 0), [ply, puzzle]);

  return (
    <>
      <Stage {...view} ply={puzzle ? ply - 1 : ply}>
        {frame && (
          <Board
            {...{ frame, source, bottom, goal }}
            occasion={puzzle}
            mover={puzzle?.side ?? null}
            moves={puzzle?.tries.flatMap(({ spellings }) => spellings) ?? []}
            onPress={puzzle && goTo(undefined)}
            onMove={(move) => puzzle && setStudy(afterTrying(puzzle, move))}
          />
        )}
      </Stage>
      <section class="card panel review" aria-label="Review">
        <div class="controls buttons">
          <button
            type="button"
            class={fault && !puzzle ? "primary" : ""}
            disabled={!fault}
            onClick={() => setStudy({ isTrying: true })}
          >
            Try again
          </button>
          <button type="button" disabled={!fault || study.showsAnswer} onClick={showAnswer}>
            Show the answer
          </button>
          <button type="button" disabled={!next} onClick={() => next && showInGame(next.ply)}>
            Next error
          </button>
        </div>
        {!review && (
          <label class="lesson">
            Lucena is looking at the game…
            <progress max={100} value={percent} />
            <Problem text={problem} />
          </label>
        )}
        {fault && <Lesson {...{ fault, study, setStudy }} san={frames[ply]?.played?.san ?? ""} />}
        {review && !fault && <Overview {...{ review, praised, table, ply }} />}
        {review && <Graph {...{ review, marks, ply }} show={showInGame} />}
        <Moves {...{ frames, ply, marks, detour }} show={showInGame} />
        <button type="button" class="close" onClick={close}>
          Close the review
        </button>
      </section>
    </>
  );
}
