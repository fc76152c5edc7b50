// What a visitor has going on elsewhere on the site.

import { useState } from "preact/hooks";
import { useTitle } from "../navigation";
import { Problem, Reconnecting } from "../parts";
import type { Summary } from "../protocol";
import { useSession } from "../session";
import { capitalised, isPressing, isScored, ownSeat, termsName } from "../words";
import { CancelSearch } from "./NewGame";
import { type Lobby, SEARCH_STAGES } from "./useLobby";

/** Gives the games against people that have begun since this tab opened, and that it has not shown. */
export function useNewsInTitle({ search }: Lobby, path: string): Summary[] {
  const { games, identity } = useSession();
  const [seen] = useState(() => new Set(games.map(({ id }) => `/games/${id}`)));
  seen.add(path);
  const begun = games.filter((game) => isScored(game) && !seen.has(`/games/${game.id}`));
  const news = begun[0] && `Your game with ${ownSeat(begun[0], identity).opponent} has begun`;
  useTitle(news ?? (search ? SEARCH_STAGES[search.stage] : undefined), "news");
  return begun;
}

/**
 * Leaving a game's page starts its grace time, so the way back is always in sight. Above a board
 * a banner would move the squares as it came and went, so there the headline shows the way.
 */
export function Banners(props: { lobby: Lobby; begun: Summary[]; isInLobby: boolean }) {
  const { lobby, begun, isInLobby } = props;
  const { games, identity } = useSession();
  return (
    <>
      <Reconnecting online={lobby.online} />
      {(isInLobby ? games : games.filter(isPressing)).map((game) => {
        const { side, opponent } = ownSeat(game, identity);
        const isNew = begun.includes(game);
        return (
          <a key={game.id} class="banner" href={`/games/${game.id}`}>
            Game {game.id} {isNew ? "has begun" : "is in progress"}: you are {capitalised(side)}{" "}
            against <bdi>{opponent}</bdi> ({termsName(game.terms)}).{" "}
            <strong>
              {isNew ? "Go to it" : "Return to it"}
              {isScored(game) && !isNew && ", or you abandon it"}
            </strong>
          </a>
        );
      })}
      {!isInLobby && lobby.search && (
        <div class="banner search" role="status">
          {SEARCH_STAGES[lobby.search.stage]} ({termsName(lobby.search.terms)})
          <CancelSearch lobby={lobby} />
        </div>
      )}
      {!isInLobby && <Problem text={lobby.problem} />}
    </>
  );
}
