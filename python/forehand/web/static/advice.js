// Advice and card odds as charts. Every bar starts from zero, and has its figure beside it.

import { deckRows } from "./cards.js";
import { fill, h } from "./dom.js";
import { capital, cardName, face, percent, rankText, signed, SUITS } from "./words.js";

const MOST_COLUMNS = 12;

const bar = (chance) => h("span.bar", { vars: { chance }, "aria-hidden": "true" }, h("i.filled"));

/** The payoffs in at most `MOST_COLUMNS` columns of equal width, the lowest first. */
function columns(payoffs) {
  const values = payoffs.map(([payoff]) => Math.round(payoff));
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max((most - least + 1) / (MOST_COLUMNS - 1), 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const width = [1, 2, 5, 10].map((step) => step * power).find((step) => step >= rough);
  const first = Math.round(least / width);
  const chances = Array(Math.round(most / width) - first + 1).fill(0);
  payoffs.forEach(([, chance], at) => (chances[Math.round(values[at] / width) - first] += chance));
  return chances.map((chance, at) => ({ chance, payoff: (first + at) * width }));
}

function histogram(payoffs) {
  const all = columns(payoffs);
  const tallest = Math.max(...all.map(({ chance }) => chance));
  const column = ({ chance, payoff }) =>
    h(
      "div",
      { role: "img", "aria-label": `about ${signed(payoff)}: ${percent(chance)}` },
      h("span", {}, chance >= 0.005 && percent(chance)),
      h("i", { vars: { height: chance / tallest } }),
      h("b", {}, signed(payoff)),
    );
  return h("div.histogram", {}, all.map(column));
}

function consequences({ action, outcomes, payoffs, value, tricks }, rules) {
  const outcome = ([text, chance]) =>
    h("li", {}, h("span", {}, capital(text)), bar(chance), h("b", {}, percent(chance)));
  const payoff = rules.sign < 0 ? "Their points less yours" : "Your points less theirs";
  return [
    h("h3", {}, `How the deal ends after ${face(action)}`),
    h("ul.outcomes", {}, outcomes.map(outcome)),
    h("h3", {}, payoff),
    histogram(payoffs),
    h(
      "small",
      {},
      `On average ${signed(value, 1)}, with ${tricks.toFixed(1)} tricks for your side.`,
    ),
  ];
}

/** The chance of winning after each action, and what follows from the one that is pressed. */
export function adviceCharts({ verdict, estimates }, rules, chosen) {
  const container = h("div.advice");
  const spelt = (word) => (word in rules.meanings ? face(word).toLowerCase() : word);
  const draw = (shown) => {
    const row = (estimate) => {
      const { action, win_chance, win_error } = estimate;
      const attributes = {
        type: "button",
        "data-key": `estimate ${action}`,
        "aria-pressed": String(estimate === shown),
        onclick: () => draw(estimate),
      };
      return h(
        "button.estimate",
        attributes,
        h("span", {}, face(action), action === chosen && h("small", {}, " chosen")),
        bar(win_chance),
        h("b", {}, percent(win_chance, 1)),
        h("small", {}, `±${(100 * win_error).toFixed(1)}`),
      );
    };
    fill(
      container,
      h("p.verdict", {}, verdict.replace(/bid\d+|[a-z]+-[a-z]+/g, spelt)),
      h("h3", {}, "Chance of winning the match"),
      h("div.estimates", { role: "group", "aria-label": "Choices" }, estimates.map(row)),
      consequences(shown, rules),
    );
  };
  draw(estimates.find(({ action }) => action === chosen) ?? estimates[0]);
  return container;
}

/** The chance that one seat holds each card, with a row for each suit. */
export function oddsChart(odds, deck, name) {
  const { ranks, rows, jokers } = deckRows(deck);
  const cell = (card) => {
    const chance = odds[card] ?? 0;
    const title = card && `${cardName(card)}: ${percent(chance)}`;
    return h("td", { vars: { chance }, title }, chance > 0 && Math.round(100 * chance));
  };
  const symbols = Object.values(SUITS).map(({ symbol }) => symbol);
  const row = (cards, at) => h("tr", {}, h("th", { scope: "row" }, symbols[at]), cards.map(cell));
  const head = h(
    "tr",
    {},
    h("th"),
    ranks.map((rank) => h("th", { scope: "col" }, rankText(rank))),
  );
  const held = jokers
    .filter((card) => odds[card])
    .map((card) => `${face(card)} ${percent(odds[card])}`);
  return h("table.odds", {}, h("caption", {}, [name, ...held].join(" · ")), head, rows.map(row));
}
