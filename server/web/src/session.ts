// Who the visitor is, for any part of the page to ask.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { GameId, Member, Session } from "./protocol";

export interface AccountForm {
  kind: "sign-in" | "sign-up";
  /** What the visitor was about to do. */
  afterwards?: (() => void) | undefined;
}

export interface Warning {
  /** The game that is at risk. */
  game: GameId;
  text: string;
  /** The label of the button that goes on regardless. */
  action: string;
}

export interface Visit extends Session {
  /** Null for a guest too. */
  member: Member | null;
  /** Changes whenever the visitor does: as they sign in or out, or become a guest. */
  identity: string;
  /** Gives nothing if the server cannot be reached. */
  refresh(): Promise<Session | undefined>;
  showAccountForm(form: AccountForm | null): void;
  /** Gives whether the visitor goes on. */
  warn(warning: Warning): Promise<boolean>;
}

export const VisitContext = createContext<Visit | null>(null);

export function useSession(): Visit {
  const visit = useContext(VisitContext);
  if (!visit) throw new Error("there is no session outside the app");
  return visit;
}

/** To be asked before any request for a match. */
export function useMayStartMatch(): () => Promise<boolean> {
  const visit = useSession();
  return async () => {
    const { games } = (await visit.refresh()) ?? visit;
    const game = games.find(({ terms }) => terms.clock)?.id;
    const text = "A timed game of yours is under way, and its clock does not wait for you.";
    return game === undefined || visit.warn({ game, text, action: "Play another anyway" });
  };
}
