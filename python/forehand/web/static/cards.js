// Playing cards, drawn as SVG so that they look the same whatever fonts there are.

import { h, svg } from "./dom.js";
import { cardName, isRed, JOKERS, RANKS, rankText, SUITS } from "./words.js";

// Each in a square of 100.
const PIPS = {
  S: "M50 2C70 27 94 42 94 61c0 12-9 20-20 20-8 0-15-4-20-11 1 12 5 21 13 28H33c8-7 12-16 13-28-5 7-12 11-20 11C15 81 6 73 6 61 6 42 30 27 50 2Z",
  H: "M50 96C30 70 4 54 4 31 4 16 15 6 28 6c10 0 18 6 22 16C54 12 62 6 72 6c13 0 24 10 24 25 0 23-26 39-46 65Z",
  C: "M38 43A22 22 0 1 1 62 43 22 22 0 1 1 54 69c1 13 5 22 13 29H33c8-7 12-16 13-29A22 22 0 1 1 38 43Z",
  D: "M50 0Q67 28 90 50 67 72 50 100 33 72 10 50 33 28 50 0Z",
};
const STAR = "M50 2 62 37h37L69 59l11 36-30-22-30 22 11-36L1 37h37Z";

// For each rank, the heights of the pips in the two side columns, and in the middle one.
const LAYOUTS = {
  2: [[], [36, 104]],
  3: [[], [36, 70, 104]],
  4: [[36, 104], []],
  5: [[36, 104], [70]],
  6: [[36, 70, 104], []],
  7: [[36, 70, 104], [53]],
  8: [
    [36, 70, 104],
    [53, 87],
  ],
  9: [[28, 56, 84, 112], [70]],
  T: [
    [28, 56, 84, 112],
    [42, 98],
  ],
};
const HEADWEAR = {
  K: "M38 52 35 32l9 9 6-13 6 13 9-9-3 20Z",
  Q: "M39 52 36 40l7 4 2-8 5 6 5-6 2 8 7-4-3 12Z",
  J: "M37 52q-2-13 13-13 4 0 7 1l10-8-4 12q2 4 0 8Z",
};

function pip(path, x, y, size, isFlipped = false) {
  const turn = isFlipped ? " rotate(180)" : "";
  const transform = `translate(${x} ${y}) scale(${size / 100})${turn} translate(-50 -50)`;
  return svg("path", { d: path, transform });
}

function court(rank, suit) {
  return [
    svg("rect.frame", { x: 29, y: 22, width: 42, height: 96, rx: 4 }),
    rank === "Q" && svg("path", { d: "M40 52q-8 14-5 26h30q3-12-5-26Z" }),
    svg("path", { d: "M30 117V90q2-16 20-17 18 1 20 17v27Z" }),
    svg("ellipse.skin", { cx: 50, cy: 60, rx: 10, ry: 13 }),
    rank === "K" && svg("path.gold", { d: "M41 65q9 5 18 0-1 12-9 16-8-4-9-16Z" }),
    [46, 54].map((cx) => svg("circle.eye", { cx, cy: 59, r: 1.3 })),
    svg("path.gold", { d: HEADWEAR[rank] }),
    svg("g.blank", {}, pip(PIPS[suit], 50, 99, 22)),
  ];
}

function middle([rank, suit]) {
  if (rank === "A") return pip(PIPS[suit], 50, 70, 46);
  if (HEADWEAR[rank]) return court(rank, suit);
  const [sides, centre] = LAYOUTS[rank];
  const places = [
    ...sides.flatMap((y) => [
      [37, y],
      [63, y],
    ]),
    ...centre.map((y) => [50, y]),
  ];
  return places.map(([x, y]) => pip(PIPS[suit], x, y, sides.length > 2 ? 15 : 19, y > 70));
}

function corner(card) {
  if (JOKERS[card]) {
    const word = JOKERS[card].split(" ")[0].toUpperCase();
    return [...word].map((letter, at) => svg("text.small", { x: 14, y: 21 + 16 * at }, letter));
  }
  const squeeze = card[0] === "T" ? { textLength: 24, lengthAdjust: "spacingAndGlyphs" } : {};
  const rank = svg("text", { x: 15, y: 27, ...squeeze }, rankText(card[0]));
  return [rank, pip(PIPS[card[1]], 15, 41, 18)];
}

function picture(card) {
  const joker = () => [pip(STAR, 50, 64, 46), svg("text.small", { x: 50, y: 104 }, "Joker")];
  return svg(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": "true" },
    corner(card),
    JOKERS[card] ? joker() : middle(card),
    !JOKERS[card] && svg("g", { transform: "rotate(180 50 70)" }, corner(card)),
  );
}

/** A card to look at or, with `onclick`, to press. */
export function cardFace(card, { marks, note, ...attributes } = {}) {
  const name = [cardName(card), note].filter(Boolean).join(", ");
  const common = { marks: { red: isRed(card), ...marks }, "aria-label": name, ...attributes };
  const tag = note && h("span.tag", {}, note);
  if (!attributes.onclick) return h("span.card", { role: "img", ...common }, picture(card), tag);
  return h("button.card", { type: "button", "data-key": card, ...common }, picture(card), tag);
}

/** The ranks that a deck has, and its cards in a row for each suit, with `null` for a gap. */
export function deckRows(deck) {
  const has = (card) => deck.includes(card);
  const ranks = RANKS.filter((rank) => Object.keys(SUITS).some((suit) => has(rank + suit)));
  const row = (suit) => ranks.map((rank) => (has(rank + suit) ? rank + suit : null));
  return { ranks, rows: Object.keys(SUITS).map(row), jokers: Object.keys(JOKERS).filter(has) };
}

/** The whole deck as small buttons. `chosen` makes them toggles. */
export function deckPicker(deck, { enabled, chosen, onpick }) {
  const tile = (card) => {
    if (!card) return h("span");
    const attributes = {
      type: "button",
      marks: { red: isRed(card) },
      "data-key": `pick ${card}`,
      "aria-label": cardName(card),
      "aria-pressed": chosen && String(chosen.includes(card)),
      disabled: !enabled.includes(card),
      onclick: () => onpick(card),
    };
    const path = svg("path", { d: JOKERS[card] ? STAR : PIPS[card[1]] });
    const suit = svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, path);
    return h("button.tile", attributes, JOKERS[card] ? card : rankText(card[0]), suit);
  };
  const { ranks, rows, jokers } = deckRows(deck);
  const attributes = { role: "group", "aria-label": "The deck", vars: { columns: ranks.length } };
  return h("div.picker", attributes, [...rows.flat(), ...jokers].map(tile));
}
