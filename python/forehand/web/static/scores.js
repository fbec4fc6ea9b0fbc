// Scores as the players count them, with the reasons for them.

import { h } from "./dom.js";
import { capital, plain, seatList, signed } from "./words.js";

export function standings(scores, rules, names) {
  const side = (team) =>
    h(
      "div",
      {},
      h("dt", {}, seatList(team, names)),
      h("dd", {}, plain(rules.sign * scores[team[0]])),
    );
  return h("dl.standings", { "aria-label": "Score" }, rules.teams.map(side));
}

/** A finished deal's points for each team, and the lines that make them up. */
export function explanation({ points, lines }, rules, names) {
  const isForAll = (line) => line.points === 0 && line.seats.length === rules.players;
  const row = (team) => {
    const own = lines.filter((line) => line.seats.includes(team[0]) && !isForAll(line));
    const reason = ({ text, points }) => {
      const part = own.length > 1 && points !== 0 ? ` (${signed(rules.sign * points)})` : "";
      return h("div", {}, capital(text) + part);
    };
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, seatList(team, names)),
      h("td.points", {}, signed(rules.sign * points[team[0]])),
      h("td.reasons", {}, own.map(reason)),
    );
  };
  return [
    lines.filter(isForAll).map(({ text }) => h("p", {}, capital(text))),
    !lines.every(isForAll) && h("table.explanation", {}, rules.teams.map(row)),
  ];
}
