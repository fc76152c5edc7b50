import type { Mark } from "../game/Moves";
import type { Review } from "../protocol";

interface Props {
  review: Review;
  marks: Mark[];
  ply: number;
  show(ply: number): void;
}

/** White's chances through the game, with a dot at each marked move. */
export function Graph({ review: { assessments }, marks, ply, show }: Props) {
  const last = assessments.length - 1;
  const x = (at: number) => (100 * at) / last;
  const y = (at: number) => 100 - (assessments[at]?.chances ?? 50);
  const outline = assessments.map((_, at) => `${x(at)},${y(at)}`).join(" ");
  return (
    <div class="graph">
      <svg role="img" aria-label="White's chances through the game">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`0,100 ${outline} 100,100`} />
        </svg>
        <line class="level" x1="0" x2="100%" y1="50%" y2="50%" />
        <line class="cursor" x1={`${x(ply)}%`} x2={`${x(ply)}%`} y1="0" y2="100%" />
        {marks.map(({ ply: at, kind }) => (
          <circle key={at} class={kind} cx={`${x(at)}%`} cy={`${y(at)}%`} r="4" />
        ))}
      </svg>
      <input
        type="range"
        aria-label="Place in the game"
        max={last}
        value={ply}
        onInput={(event) => show(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
