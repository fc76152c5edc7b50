import { useEffect, useState } from "preact/hooks";
import { api } from "../api";
import { useAttempt } from "../hooks";
import { useTitle } from "../navigation";
import { Problem, RankedList } from "../parts";
import type { Ranking } from "../protocol";

export function MembersPage() {
  const [search, setSearch] = useState("");
  const [found, setFound] = useState<(Ranking & { search: string }) | null>(null);
  const { attempt, busy, problem } = useAttempt(search);
  useTitle("Members");
  useEffect(() => {
    let isLatest = true;
    void attempt(async () => {
      const ranking = await api.members(search, 0);
      if (isLatest) setFound({ ...ranking, search });
    });
    return () => {
      isLatest = false;
    };
  }, [attempt, search]);

  const showMore = async (first: Ranking & { search: string }) => {
    const { members, more } = await api.members(first.search, first.members.length);
    const both = { ...first, members: [...first.members, ...members], more };
    setFound((current) => (current === first ? both : current));
  };
  return (
    <main class="card profile stack">
      <h1>Members</h1>
      <input
        type="search"
        aria-label="Find a member"
        placeholder="Find a member"
        maxLength={40}
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      {found?.members.length === 0 && <p class="empty">Nobody was found.</p>}
      <RankedList members={found?.members ?? []} />
      <Problem text={problem} />
      {found?.more && (
        <button type="button" disabled={busy} onClick={() => attempt(() => showMore(found))}>
          Show more members
        </button>
      )}
    </main>
  );
}
