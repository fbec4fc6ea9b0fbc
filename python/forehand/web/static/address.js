// The part of the address after the #, which holds a screen's name and its query.

export function here() {
  const [screen, ...query] = location.hash.slice(1).split("?");
  return { screen, query: new URLSearchParams(query.join("?")) };
}

export function link(screen, query = {}) {
  const text = new URLSearchParams(query).toString();
  return text ? `#${screen}?${text}` : `#${screen}`;
}

export function go(screen, query) {
  location.hash = link(screen, query);
}

/** Changes the address without showing the screen afresh or adding to the history. */
export function note(screen, query) {
  history.replaceState(null, "", link(screen, query));
  document.querySelector(`nav a[data-screen=${screen}]`).hash = location.hash;
}
