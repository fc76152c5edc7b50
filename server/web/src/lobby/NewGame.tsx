import { useState } from "preact/hooks";
import { api } from "../api";
import { useAttempt, useRemembered } from "../hooks";
import { navigate } from "../navigation";
import { Problem, Steady } from "../parts";
import type { Side, Strength, Terms, Variant } from "../protocol";
import { useMayStartMatch, useSession } from "../session";
import { termsName, VARIANTS } from "../words";
import { ClockField, depthWorth, StrengthField, Tiles } from "./Choices";
import { useAsMember } from "./useAsMember";
import { type Lobby, SEARCH_STAGES } from "./useLobby";

const OPPONENTS = { anyone: "Anyone", friend: "A friend", engine: "Lucena" };
const ACTIONS = { anyone: "Find an opponent", friend: "Create a link", engine: "Play Lucena" };
const SIDES = { white: "White", random: "Random", black: "Black" };
const VARIANT_NAMES = Object.fromEntries(
  Object.entries(VARIANTS).map(([variant, { name }]) => [variant, name]),
) as Record<Variant, string>;
const USUAL_TERMS: Terms = { variant: "chess", clock: { initial: 300, increment: 3 } };

export function NewGame({ lobby }: { lobby: Lobby }) {
  const { member, refresh } = useSession();
  const { attempt, busy, problem } = useAttempt(`${member?.name} ${lobby.online}`);
  const mayStartMatch = useMayStartMatch();
  const [chosenOpponent, setOpponent] = useState<keyof typeof OPPONENTS | null>(null);
  const [terms, setTerms] = useRemembered("terms", USUAL_TERMS);
  const [strength, setStrength] = useRemembered<Strength>("strength", { level: 3 });
  const [side, setSide] = useRemembered<Side | "random">("side", "random");
  const opponent = chosenOpponent ?? (member ? "anyone" : "engine");

  const start = async () => {
    if (!(await mayStartMatch())) return;
    if (opponent === "anyone") {
      lobby.seek(terms);
    } else if (opponent === "friend") {
      navigate(`/challenges/${(await api.createChallenge(terms)).token}`);
    } else {
      const wish = { terms, strength, side: side === "random" ? null : side };
      const { game } = await api.playEngine(wish);
      // A stranger has just become a guest.
      await refresh();
      navigate(`/games/${game}`);
    }
  };
  const startAsMember = useAsMember<void>(lobby, () => attempt(start));

  if (lobby.search) {
    return (
      <section class="card stack centred">
        <span class="spinner" />
        <h1>{SEARCH_STAGES[lobby.search.stage]}</h1>
        <p>{termsName(lobby.search.terms)}</p>
        <small>
          The range of scores widens as you wait. You can look around the site meanwhile.
        </small>
        <CancelSearch lobby={lobby} />
      </section>
    );
  }
  return (
    <form
      class="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (opponent === "engine") void attempt(start);
        else startAsMember();
      }}
    >
      <h1>Play a game</h1>
      <Tiles
        legend="Opponent"
        layout="three"
        options={OPPONENTS}
        value={opponent}
        onChange={(chosen) => setOpponent(chosen)}
      />
      <ClockField value={terms.clock} onChange={(clock) => setTerms({ ...terms, clock })} />
      <Tiles
        legend="Variant"
        layout="two"
        options={VARIANT_NAMES}
        value={terms.variant}
        onChange={(variant) => setTerms({ ...terms, variant })}
      />
      {terms.variant !== "chess" && <small>{VARIANTS[terms.variant].rule}</small>}
      {opponent === "engine" && (
        <>
          <StrengthField value={strength} onChange={setStrength} />
          {"depth" in strength && <small role="status">{depthWorth(strength.depth)}</small>}
          <Tiles
            legend="Your side"
            layout="three"
            options={SIDES}
            value={side}
            onChange={setSide}
          />
        </>
      )}
      <Problem text={problem ?? lobby.problem} />
      <button type="submit" class="primary large" disabled={busy}>
        {ACTIONS[opponent]}
      </button>
      <small class="centred">
        {opponent === "engine"
          ? "Unscored, and no account is needed."
          : "Scored, with colours drawn at random."}
      </small>
    </form>
  );
}

export function CancelSearch({ lobby }: { lobby: Lobby }) {
  return (
    <Steady scope={null} disabled={lobby.search?.stage === "cancelling"}>
      <button type="button" onClick={() => lobby.seek(null)}>
        Cancel
      </button>
    </Steady>
  );
}
