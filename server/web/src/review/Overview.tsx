// Beside a move that is no error: its praise, or else the game in figures.

import type { Table } from "../game/useGame";
import type { Praise, Review, Side } from "../protocol";
import { capitalised, playerName } from "../words";
import { numbered } from "./Lesson";

const JUDGEMENTS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const SIDES: Side[] = ["white", "black"];

interface Props {
  review: Review;
  praised: Praise | undefined;
  table: Table;
  ply: number;
}

export function Overview({ review, praised, table, ply }: Props) {
  const { accuracy, assessments, faults, praise = [], timed_errors = [] } = review;
  const { summary, frames, state } = table;
  const san = frames[ply]?.played?.san ?? "";
  const score = assessments[ply]?.score;
  if (praised) {
    return (
      <div class="lesson">
        <p>
          <strong class="best">{numbered(ply, san + praised.symbol, true)}</strong> {praised.reason}
        </p>
      </div>
    );
  }
  return (
    <div class="lesson">
      <table>
        <thead>
          <tr>
            <td>
              <small>{score === "#0" ? state.ending?.outcome.result : `Now ${score}`}</small>
            </td>
            <th>Accuracy</th>
            <th class="best" title="Praised">
              !
            </th>
            {Object.entries(JUDGEMENTS).map(([kind, symbol]) => (
              <th key={kind} class={kind} title={capitalised(kind)}>
                {symbol}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {SIDES.map((side) => (
            <tr key={side}>
              <th scope="row">
                <span class="seat">
                  <span class={`dot ${side}`} role="img" aria-label={side} />
                  <bdi>{playerName(summary.players[side])}</bdi>
                </span>
              </th>
              <td>{accuracy[side] === null ? "–" : `${accuracy[side]}%`}</td>
              <td>{praise.filter((it) => it.side === side).length}</td>
              {Object.keys(JUDGEMENTS).map((kind) => (
                <td key={kind}>
                  {faults.filter((it) => it.side === side && it.judgement === kind).length}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {state.opening && <small>{state.opening}</small>}
      {timed_errors.map(({ side, text }) => (
        <small key={side}>
          {capitalised(side)} made {text}.
        </small>
      ))}
    </div>
  );
}
