// The fields of the form for a new game.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Clock, DEPTH_RATINGS, LEVEL_RATINGS, type Strength } from "../protocol";
import { clockName } from "../words";

interface Field<Value> {
  value: Value;
  onChange(value: Value): void;
}

/** Radio buttons that look like tiles. */
export function Tiles<Value extends string>(
  props: Field<Value> & {
    legend: string;
    layout: string;
    options: Record<Value, ComponentChildren>;
  },
) {
  return (
    <fieldset class={`tiles ${props.layout}`}>
      <legend>{props.legend}</legend>
      {(Object.keys(props.options) as Value[]).map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={props.legend}
            checked={option === props.value}
            onChange={() => props.onChange(option)}
          />
          {props.options[option]}
        </label>
      ))}
    </fieldset>
  );
}

function NumberField(
  props: Field<number> & { label: string; min: number; max: number; step?: number },
) {
  return (
    <label>
      {props.label}
      <input
        type="number"
        required
        min={props.min}
        max={props.max}
        step={props.step}
        defaultValue={props.value}
        onInput={({ currentTarget: input }) => {
          if (input.validity.valid) props.onChange(input.valueAsNumber);
        }}
      />
    </label>
  );
}

const PRESETS: [Clock | null, string][] = [
  [{ initial: 60, increment: 0 }, "Bullet"],
  [{ initial: 180, increment: 2 }, "Blitz"],
  [{ initial: 300, increment: 3 }, "Blitz"],
  [{ initial: 600, increment: 0 }, "Rapid"],
  [{ initial: 900, increment: 10 }, "Rapid"],
  [{ initial: 1800, increment: 20 }, "Classical"],
  [null, ""],
];
const CUSTOM = "Custom";
const FIRST_CUSTOM: Clock = { initial: 600, increment: 5 };

export function ClockField({ value, onChange }: Field<Clock | null>) {
  const preset = (name: string) => PRESETS.find(([clock]) => clockName(clock) === name);
  const [isCustom, setCustom] = useState(!preset(clockName(value)));
  const tiles = PRESETS.map(([clock, pace]) => [
    clockName(clock),
    pace ? (
      <>
        <strong>{clockName(clock)}</strong> <small>{pace}</small>
      </>
    ) : (
      clockName(clock)
    ),
  ]);
  const choose = (name: string) => {
    const chosen = preset(name);
    setCustom(!chosen);
    onChange(chosen ? chosen[0] : (value ?? FIRST_CUSTOM));
  };
  return (
    <>
      <Tiles
        legend="Clock"
        layout="clocks"
        options={{ ...Object.fromEntries(tiles), [CUSTOM]: CUSTOM }}
        value={isCustom ? CUSTOM : clockName(value)}
        onChange={choose}
      />
      {isCustom && value && (
        <div class="pair">
          <NumberField
            label="Minutes each"
            min={0.25}
            max={180}
            step={0.25}
            value={value.initial / 60}
            onChange={(minutes) => onChange({ ...value, initial: Math.round(minutes * 60) })}
          />
          <NumberField
            label="Seconds a move"
            min={0}
            max={180}
            value={value.increment}
            onChange={(increment) => onChange({ ...value, increment })}
          />
        </div>
      )}
    </>
  );
}

const LEVEL_NOTES = [
  "moves at random",
  ...LEVEL_RATINGS.map((rating) => `Elo ${rating}`),
  "full strength",
];

export function depthWorth(depth: number): string {
  const rating = DEPTH_RATINGS[depth - 1];
  const worth = rating ? `at about Elo ${rating}` : `above Elo ${DEPTH_RATINGS.at(-1)}`;
  return `Depth ${depth} plays ${worth}.`;
}

export function StrengthField({ value, onChange }: Field<Strength>) {
  return (
    <div class="pair">
      <label>
        Strength
        <select
          value={"level" in value ? value.level : "depth"}
          onChange={({ currentTarget: { value: chosen } }) =>
            onChange(chosen === "depth" ? { depth: 6 } : { level: Number(chosen) })
          }
        >
          {LEVEL_NOTES.map((note, level) => (
            <option key={level} value={level}>
              Level {level} ({note})
            </option>
          ))}
          <option value="depth">A fixed depth</option>
        </select>
      </label>
      {"depth" in value && (
        <NumberField
          label="Depth in half-moves"
          min={1}
          max={99}
          value={value.depth}
          onChange={(depth) => onChange({ depth })}
        />
      )}
    </div>
  );
}
