// Shows the screen that the address names.

import { here } from "./address.js";
import { get } from "./api.js";
import { showAsk } from "./ask.js";
import { guarded, moveFocusByArrows, report } from "./dom.js";
import { showLobby } from "./lobby.js";
import { showMatch } from "./match.js";
import { showReview } from "./review.js";
import { showUpload } from "./upload.js";

const SCREENS = {
  play: (query) => (query.has("match") ? showMatch : showLobby),
  ask: () => showAsk,
  review: (query) => (query.has("file") ? showReview : showUpload),
};

let catalog;
let leaving = new AbortController();

async function route() {
  // Aborting ends the old screen's requests, pauses and listeners.
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const { screen, query } = here();
  const name = Object.hasOwn(SCREENS, screen) ? screen : "play";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.dataset.screen === name ? "page" : null;
    // A screen's link leads back to where it was left.
    if (link.dataset.screen === screen) link.hash = location.hash;
  }
  report(null);
  catalog ??= await get("games", {}, signal);
  await SCREENS[name](query)({ root: document.querySelector("main"), query, catalog, signal });
}

addEventListener("hashchange", guarded(route));
addEventListener("keydown", moveFocusByArrows);
guarded(route)();
