// The browser's entry for this page. Its address has the position, and its state the viewer's settings,
// so that Back, Forward and Reload bring back both.

import {$} from "./dom.js";

let query = location.search, retry = 0;

export function restoreSettings() {
  $("hints").checked = history.state?.hints ?? false;
  $("coordinates").value = history.state?.coordinates ?? "chess";
}

// keep takes a new query, or none if only the settings have changed.
export function keep(newQuery = query) {
  const settings = {hints: $("hints").checked, coordinates: $("coordinates").value};
  query = newQuery;
  clearTimeout(retry);
  try {
    history.replaceState(settings, "", query);
  } catch {
    // Safari throws if the calls come too fast, and other browsers ignore them. The check below sees both.
  }
  if (location.search !== query || JSON.stringify(history.state) !== JSON.stringify(settings)) {
    retry = setTimeout(keep, 1000, query);
  }
}
