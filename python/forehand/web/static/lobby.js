// Choosing a game to play, or going back to an open match.

import { go, link } from "./address.js";
import { get, post, remove } from "./api.js";
import { cardFace } from "./cards.js";
import { button, fill, h, panel, report, select } from "./dom.js";
import { optionFields, presetField } from "./rules.js";
import { capital, label, plain } from "./words.js";

export const matchTitle = ({ rules, preset }) =>
  preset ? `${rules.title}, ${preset.replaceAll("_", " ")}` : rules.title;

function openMatch(match, onclose) {
  const { id, rules, level, table } = match;
  const scores = rules.teams.map(([seat]) => plain(rules.sign * table.scores[seat])).join(" : ");
  const stage = table.winners.length ? "finished" : `deal ${table.deal + 1}`;
  return h(
    "li",
    {},
    h("a", { href: link("play", { match: id }) }, matchTitle(match)),
    h("small", {}, `${capital(level)}, ${stage}, ${scores}`),
    button("Close", onclose, { "aria-label": `Close ${matchTitle(match)}`, "data-key": id }),
  );
}

export async function showLobby({ root, catalog, signal }) {
  const settings = h("div.settings");
  const matches = h("div");
  let query;
  let level = localStorage.getItem("level") ?? "medium";

  function choose(chosen) {
    query = chosen;
    const game = catalog.games.find(({ name }) => name === query.get("game"));
    const levels = catalog.levels.map((name) => [name, label(name)]);
    fill(
      settings,
      h(
        "div.row",
        {},
        presetField(game, query, choose),
        select("Opponents", levels, level, (name) => localStorage.setItem("level", (level = name))),
        h("button.primary", { type: "submit" }, `Deal ${game.title}`),
      ),
      optionFields(game, query, () => report(null)),
    );
  }

  async function start(event) {
    event.preventDefault();
    const { id } = await post("matches", [...query, ["level", level]], signal);
    go("play", { match: id });
  }

  async function listMatches() {
    const item = (match) =>
      openMatch(match, async () => {
        await remove(`matches/${match.id}`, signal);
        report(null);
        await listMatches();
      });
    const open = (await get("matches", {}, signal)).reverse();
    fill(matches, open.length > 0 && panel("Open matches", h("ul.matches", {}, open.map(item))));
  }

  const choice = ({ name, title, about }, at) => {
    const onchange = () => choose(new URLSearchParams({ game: name }));
    const input = h("input", { type: "radio", name: "game", checked: at === 0, onchange });
    return h("label.game", {}, input, h("b", {}, title), h("small", {}, capital(about)));
  };
  const games = h("fieldset.games", {}, h("legend.unseen", {}, "Game"), catalog.games.map(choice));
  const fan = ["TC", "JD", "QS", "KH", "AS"].map((card, at) => cardFace(card, { vars: { at } }));
  choose(new URLSearchParams({ game: catalog.games[0].name }));
  fill(
    root,
    h(
      "div.narrow",
      {},
      h("div.fan", { "aria-hidden": "true" }, fan),
      h("h1", {}, "What shall we play?"),
      h("form.panel", { onsubmit: start }, games, settings),
      matches,
    ),
  );
  await listMatches();
}
