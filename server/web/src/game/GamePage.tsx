import { useEffect, useState } from "preact/hooks";
import { useScoped } from "../hooks";
import type { Lobby } from "../lobby/useLobby";
import { navigate, useQuery } from "../navigation";
import { DeadEnd, Reconnecting } from "../parts";
import type { GameId, GameRequest } from "../protocol";
import { ReviewView } from "../review/ReviewView";
import { useMayStartMatch } from "../session";
import { other } from "../words";
import { About } from "./About";
import { Chat } from "./Chat";
import { Headline } from "./Headline";
import { Play } from "./Play";
import { type Table, useGame } from "./useGame";

export function GamePage({ id, lobby }: { id: GameId; lobby: Lobby }) {
  const game = useGame(id);
  if (game.table) return <Game {...game} table={game.table} lobby={lobby} />;
  if (game.notice) return <DeadEnd text={game.notice.text} />;
  return (
    <main>
      <Reconnecting online={game.online} />
    </main>
  );
}

function Game(props: ReturnType<typeof useGame> & { table: Table; lobby: Lobby }) {
  const { table, log, pending, notice, declined, isUnanswered, lobby, online } = props;
  const { summary, you, state, rewrites } = table;
  /** An earlier ply that the visitor has stepped back to. A takeback brings them to the present. */
  const [lookingAt, lookAt] = useScoped<number | null>(rewrites, null);
  const [isFlipped, setFlipped] = useState(false);
  /** If the review is open, the ply that it shows, or "summary". */
  const [reviewed, setReviewed] = useQuery("review");
  const isReviewing = reviewed !== null && state.ending !== null;
  const isSummary = !table.frames[Number(reviewed)];
  const [unread, setUnread] = useScoped<string | null>(you, null);
  const opponent = you && summary.players[other(you)];
  const view = {
    table,
    bottom: isFlipped ? other(you ?? "white") : (you ?? "white"),
    ply: lookingAt ?? state.ply,
    show: (ply: number) => lookAt(ply < state.ply ? ply : null),
  };
  const mayStartMatch = useMayStartMatch();
  const ask = async (request: GameRequest) => {
    if (!asksForRematch(request) || (await mayStartMatch())) props.ask(request);
  };
  useRematch(table);

  return (
    <main class="game">
      <Reconnecting online={online} />
      <Headline
        {...{ table, unread, declined, isUnanswered, lobby, online, ask }}
        problem={notice?.text ?? null}
      />
      {isReviewing ? (
        <ReviewView
          {...view}
          ply={isSummary ? state.ply : Number(reviewed)}
          isSummary={isSummary}
          show={(ply) => setReviewed(`${ply}`)}
          close={() => setReviewed(null)}
        />
      ) : (
        <Play
          {...view}
          {...{ online, ask }}
          pending={pending?.text}
          review={() => setReviewed(`${lookingAt ?? "summary"}`)}
        />
      )}
      <div class="aside">
        <About table={table} flip={() => setFlipped(!isFlipped)} />
        {you && log && opponent?.kind === "member" && (
          <Chat
            {...{ log, you, online, notice, ask }}
            opponent={opponent.name}
            onUnread={setUnread}
          />
        )}
      </div>
    </main>
  );
}

function asksForRematch(request: GameRequest): boolean {
  return (request.type === "offer" || request.type === "accept") && request.offer === "rematch";
}

/** When a rematch begins, takes its players there. */
function useRematch({ state: { rematch }, you }: Table) {
  const [rematchOnArrival] = useState(rematch);
  useEffect(() => {
    if (you && rematch && !rematchOnArrival) navigate(`/games/${rematch}`);
  }, [you, rematch, rematchOnArrival]);
}
