import { useLayoutEffect, useRef } from "preact/hooks";
import { Steady } from "./parts";
import type { Warning } from "./session";

interface Props extends Warning {
  answer(goesOn: boolean): void;
}

/** Stands between a player and something that would put a game of theirs at risk. */
export function WarningDialog({ game, text, action, answer }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="card" onClose={() => answer(false)}>
      <div class="stack">
        <p>{text}</p>
        <a class="button primary" href={`/games/${game}`} onClick={() => answer(false)}>
          Back to the game
        </a>
        <Steady scope={text}>
          <button type="button" onClick={() => answer(true)}>
            {action}
          </button>
          <button type="button" onClick={() => answer(false)}>
            Cancel
          </button>
        </Steady>
      </div>
    </dialog>
  );
}
