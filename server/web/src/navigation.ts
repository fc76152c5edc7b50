// Moving between the site's pages without loading them again.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";

export function navigate(path: string, { replace = false } = {}): void {
  // A link to the page that is open must not add a step for Back to undo.
  history[replace || path === location.pathname ? "replaceState" : "pushState"](null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
  scrollTo(0, 0);
}

function followLink(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const wantsNewTab = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (link?.origin === location.origin && !link.hasAttribute("download") && !wantsNewTab) {
    event.preventDefault();
    navigate(link.pathname);
  }
}

const currentPath = () => location.pathname.replace(/(.)\/$/, "$1");

export function usePath(): string {
  const [path, setPath] = useState(currentPath);
  useEffect(() => {
    const update = () => setPath(currentPath());
    addEventListener("popstate", update);
    addEventListener("click", followLink);
    return () => {
      removeEventListener("popstate", update);
      removeEventListener("click", followLink);
    };
  }, []);
  return path;
}

/** A part of the address's query, so that Back and a reload keep it. */
export function useQuery(name: string) {
  const [value, setValue] = useState(() => new URLSearchParams(location.search).get(name));
  const set = (next: string | null) => {
    const query = next === null ? "" : `?${new URLSearchParams({ [name]: next })}`;
    setValue(next);
    try {
      history.replaceState(null, "", location.pathname + query);
    } catch {
      // Safari allows only so many changes in a few seconds.
    }
  };
  return [value, set] as const;
}

const title = { news: "", page: "", site: "Lucena" };

/** News from elsewhere on the site goes before the page's own title. */
export function useTitle(text: string | undefined, part: "news" | "page" = "page"): void {
  useLayoutEffect(() => {
    const set = (to = "") => {
      title[part] = to;
      document.title = Object.values(title).filter(Boolean).join(" · ");
    };
    set(text);
    return () => set();
  }, [text, part]);
}
