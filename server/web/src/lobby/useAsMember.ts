import { useEffect, useState } from "preact/hooks";
import { useSession } from "../session";
import type { Lobby } from "./useLobby";

/** Does what takes an account. Anyone else is asked to sign up, and it is done once they have. */
export function useAsMember<Wish>(lobby: Lobby, act: (wish: Wish) => unknown) {
  const { member, showAccountForm } = useSession();
  const [deferred, defer] = useState<{ wish: Wish } | null>(null);
  useEffect(() => {
    if (!deferred || !member || !lobby.hasOwnSocket) return;
    defer(null);
    act(deferred.wish);
  });
  return (wish: Wish) =>
    member ? act(wish) : showAccountForm({ kind: "sign-up", afterwards: () => defer({ wish }) });
}
