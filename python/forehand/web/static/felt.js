// The card table, drawn from a table of the serving API. All three screens use it.

import { cardFace } from "./cards.js";
import { button, h } from "./dom.js";
import {
  capital,
  count,
  face,
  isCard,
  isRed,
  JOKERS,
  RANKS,
  rankText,
  sentence,
  SUITS,
} from "./words.js";

// By the number of players, how many sit on each side. The rest sit at the top.
const ON_EACH_SIDE = { 2: 0, 3: 1, 4: 1, 5: 1, 6: 1, 7: 2 };
const LONGEST_ROW_ON_A_PHONE = 9;

/** A hand as a line for each suit. Cards among `filled` are starred. */
function diagram(cards, filled) {
  const star = (card, text) => (filled.includes(card) ? `${text}*` : text);
  const lines = Object.entries(SUITS).map(([suit, { symbol }]) => {
    const held = RANKS.filter((rank) => cards.includes(rank + suit));
    const ranks = held.map((rank) => star(rank + suit, rankText(rank)));
    return (
      held.length > 0 &&
      h("div", { marks: { red: isRed(held[0] + suit) } }, `${symbol} ${ranks.join(" ")}`)
    );
  });
  const jokers = cards.filter((card) => JOKERS[card]).map((card) => star(card, face(card)));
  return h(
    "div.diagram",
    {},
    jokers.map((joker) => h("div", {}, joker)),
    lines,
  );
}

function backs(size) {
  const cards = Array.from({ length: size ?? 1 }, () => h("i"));
  const name = size === null ? "some cards" : count(size, "card");
  return h("div.backs", { role: "img", "aria-label": name }, cards);
}

/** A seat's latest call while there is calling, and afterwards those that were not passes. */
function shownCalls(table, seat) {
  const calls = table.calls.filter((call) => call.seat === seat).map(({ call }) => call);
  if (table.phase === "call") return calls.slice(-1);
  return calls.filter((call) => call !== "pass").slice(-2);
}

function plate(table, seat, { names, hands, filled = [] }) {
  const isOwn = seat === table.seat;
  const roles = [
    !isOwn && table.side.includes(seat) && "partner",
    seat === table.dealer && "dealer",
    seat === table.declarer && "declarer",
    table.sitting_out.includes(seat) && "sits out",
    table.blind.includes(seat) && "has not looked",
  ];
  const hasPlay = table.phase === "play" || table.tricks_won.some(Boolean);
  const remarks = [...table.melds[seat], ...table.takings[seat]];
  const marks = { turn: seat === table.to_act, out: table.sitting_out.includes(seat), own: isOwn };
  return h(
    "div.seat",
    { marks },
    !isOwn && (hands ? diagram(hands[seat], filled) : backs(table.hand_sizes[seat])),
    h("b.name", {}, names[seat], marks.turn && h("span.unseen", {}, ", to act")),
    h("span.roles", {}, roles.filter(Boolean).join(" · ")),
    h(
      "span.chips",
      {},
      shownCalls(table, seat).map((call) => h("span.said", {}, face(call))),
      hasPlay && !marks.out && h("span.won", {}, count(table.tricks_won[seat], "trick")),
    ),
    remarks.length > 0 && h("span.roles", {}, remarks.join(" · ")),
  );
}

function trick(table, { names, trick: shown, arriving }) {
  const { plays, winner } = shown ?? { plays: table.trick };
  return plays.map(({ seat, card }) => {
    const angle = (2 * Math.PI * (seat - table.seat)) / table.teams.length;
    const vars = { x: -Math.sin(angle).toFixed(3), y: Math.cos(angle).toFixed(3) };
    const marks = { winner: seat === winner, arriving: card === arriving };
    const note = seat === winner ? "wins" : null;
    return h("div.played", { vars, marks, title: names[seat] }, cardFace(card, { note }));
  });
}

/** Cards that lie face up for all to see during the calls, such as an upcard. */
function turnedCards({ phase, facts, notes }) {
  if (phase !== "call") return [];
  return Object.entries(facts)
    .filter(([, value]) => typeof value === "string" && isCard(value))
    .map(([name, card]) => ({
      card,
      caption: notes.find((note) => note.startsWith(name)) ?? name,
    }));
}

/** The player's own cards. With `onaction`, the legal ones stand up and can be pressed. */
export function handOf(cards, { legal = [], onaction, notes = {} } = {}) {
  const isChoosing = Boolean(onaction) && legal.some(isCard);
  const rows = Math.ceil(cards.length / LONGEST_ROW_ON_A_PHONE) || 1;
  const vars = { wide: cards.length || 1, narrow: Math.ceil(cards.length / rows) || 1 };
  const faces = cards.map((card) => {
    if (!isChoosing) return cardFace(card, { note: notes[card] });
    const onclick = () => onaction(card);
    return cardFace(card, { note: notes[card], disabled: !legal.includes(card), onclick });
  });
  return h("div.hand", { role: "group", "aria-label": "Hand", vars }, faces);
}

/** A button for each call, and what they mean. */
export function callButtons(calls, rules, onaction, suggested) {
  if (calls.length === 0) return null;
  const one = (call) => {
    const number = calls.length > 6 && call.match(/\d+$/)?.[0];
    return button(number || face(call), () => onaction(call), {
      kind: "call",
      marks: { suggested: call === suggested },
      title: rules.meanings[call],
      "aria-label": face(call),
    });
  };
  const meaning = (call) => [h("dt", {}, face(call)), h("dd", {}, rules.meanings[call])];
  return [
    h("div.calls", { role: "group", "aria-label": "Calls" }, calls.map(one)),
    h("details.meanings", {}, h("summary", {}, "What they mean"), h("dl", {}, calls.map(meaning))),
  ];
}

/** What the player whose table this is must do now. */
export function task(table) {
  if (table.question) return table.question;
  return table.phase === "call" ? "Your call." : sentence(`choose a card to ${table.verb}`);
}

/**
 * Options: `names` by seat; `hands` to show open, with the `filled` cards starred; a finished
 * `trick` to show; the card that is `arriving`; a `cover` for the middle; `footer`; and those of
 * `handOf`.
 */
export function felt(table, options) {
  const players = table.teams.length;
  const others = Array.from({ length: players - 1 }, (_, at) => (table.seat + 1 + at) % players);
  const side = ON_EACH_SIDE[players] ?? 2;
  const plates = (seats) => seats.map((seat) => plate(table, seat, options));
  const trump = table.trump && h("b", {}, `Trump ${face(table.trump)}`);
  const turned = turnedCards(table);
  const notes = table.notes
    .filter((note) => !turned.some(({ caption }) => caption === note))
    .map((note) => h("span", {}, capital(note)));
  const figure = ({ card, caption }) =>
    h("figure", {}, cardFace(card), h("figcaption", {}, capital(caption)));
  return h(
    "div.felt",
    { marks: { crowded: players > 4 } },
    h("div.notes", {}, trump, notes),
    h("div.left", {}, plates(others.slice(0, side).reverse())),
    h("div.top", {}, plates(others.slice(side, others.length - side))),
    h("div.right", {}, plates(others.slice(others.length - side))),
    h("div.middle", {}, turned.map(figure), trick(table, options)),
    options.cover && h("div.cover", {}, options.cover),
    h("div.bottom", {}, plates([table.seat])),
    handOf(table.hand, { legal: table.legal, ...options }),
    options.footer && h("div.footer", {}, options.footer),
  );
}
