// Who the visitor is, for any part of the page to ask.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Member, Session } from "./protocol";

export type AccountForm = "sign-in" | "sign-up";

export interface Visit extends Session {
  /** Null for a guest too. */
  member: Member | null;
  refresh(): Promise<void>;
  showAccountForm(form: AccountForm | null): void;
}

export const VisitContext = createContext<Visit | null>(null);

export function useSession(): Visit {
  const visit = useContext(VisitContext);
  if (!visit) throw new Error("there is no session outside the app");
  return visit;
}
