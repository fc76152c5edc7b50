import { api } from "../api";
import { useQuery, useTitle } from "../navigation";
import { Problem, RankedList } from "../parts";
import type { Ranking } from "../protocol";
import { useLivePages } from "../useLive";

const membersOf = (pages: Ranking[]) => pages.flatMap(({ members }) => members);

export function MembersPage() {
  const [query, setQuery] = useQuery("search");
  const search = query ?? "";
  const { pages, problem, showMore } = useLivePages<Ranking>(
    (earlier) => api.members(search, membersOf(earlier).length),
    search,
  );
  useTitle("Members");
  return (
    <main class="card profile stack">
      <h1>Members</h1>
      <input
        type="search"
        aria-label="Find a member"
        placeholder="Find a member"
        maxLength={40}
        value={search}
        onInput={(event) => setQuery(event.currentTarget.value || null)}
      />
      {pages[0]?.members.length === 0 && <p class="empty">Nobody was found.</p>}
      <RankedList members={membersOf(pages)} />
      <Problem text={problem} />
      {showMore && (
        <button type="button" onClick={showMore}>
          Show more members
        </button>
      )}
    </main>
  );
}
