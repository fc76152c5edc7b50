// Moving between the site's pages without loading them again.

import { useEffect, useState } from "preact/hooks";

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

export function usePath(): string {
  const [path, setPath] = useState(location.pathname);
  useEffect(() => {
    const update = () => setPath(location.pathname);
    addEventListener("popstate", update);
    addEventListener("click", followLink);
    return () => {
      removeEventListener("popstate", update);
      removeEventListener("click", followLink);
    };
  }, []);
  return path;
}

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · Lucena` : "Lucena";
  }, [title]);
}
