// Cards, calls, numbers and events in words.

export const SUITS = {
  S: { name: "spades", symbol: "♠" },
  H: { name: "hearts", symbol: "♥" },
  C: { name: "clubs", symbol: "♣" },
  D: { name: "diamonds", symbol: "♦" },
};
export const RANKS = [..."AKQJT98765432"];
export const JOKERS = { BJ: "big joker", LJ: "little joker" };
const RANK_NAMES = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };

export const isCard = (text) => /^([AKQJT2-9][SHCD]|[BL]J)$/.test(text);
export const isRed = (card) => "HD".includes(card[1]) || card === "BJ";
export const rankText = (rank) => (rank === "T" ? "10" : rank);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const label = (name) => capital(name.replaceAll("_", " "));
export const sentence = (text) => capital(text) + (/[.?!]$/.test(text) ? "" : ".");
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const listing = (items) => new Intl.ListFormat("en-GB").format(items);
export const seatList = (seats, names) => listing(seats.map((seat) => names[seat]));
export const inSentence = (name) => (name === "You" ? "you" : name);
export const plain = (number) => String(number + 0).replace("-", "−");

/** A chance that is never rounded to impossible or to certain. */
export function percent(chance, places = 0) {
  const step = 0.1 ** (places + 2);
  const text = (value) => `${(100 * value).toFixed(places)}%`;
  if (chance > 0 && chance < step / 2) return `<${text(step)}`;
  if (chance >= 1 - step / 2 && chance < 1 - 1e-9) return `>${text(1 - step)}`;
  return text(chance);
}

export function signed(number, places = 0) {
  const digits = Math.abs(number).toFixed(places);
  return Number(digits) === 0 ? digits : (number < 0 ? "−" : "+") + digits;
}

export function cardName(card) {
  return JOKERS[card] ?? `${RANK_NAMES[card[0]] ?? card[0]} of ${SUITS[card[1]].name}`;
}

/** A card as `10♥`, or a call as `Bid 3` or `♣ Clubs alone`. */
export function face(action) {
  if (isCard(action)) return JOKERS[action] ?? rankText(action[0]) + SUITS[action[1]].symbol;
  const suit = Object.values(SUITS).find(({ name }) => action.startsWith(name));
  const text = capital(action.replace("-", " ").replace(/(\d+)$/, " $1"));
  return suit ? `${suit.symbol} ${text}` : text;
}

/** An event as a sentence, or nothing if it needs none. */
export function narrate(event, names) {
  const who = names[event.seat];
  const card = event.card ? face(event.card) : "a card";
  const cards = (list) => list.map(face).join(" ");
  switch (event.type) {
    case "deal":
      return `Deal ${event.deal + 1}: ${names[event.dealer]} dealt.`;
    case "call":
      return `${who}: ${face(event.call)}.`;
    case "look":
      return `${who} looked at the cards.`;
    case "take": {
      if (!event.cards) return `${who} took up cards.`;
      const aside = event.set_aside.length ? ` and set aside ${cards(event.set_aside)}` : "";
      return `${who} took ${cards(event.cards) || "no cards"}${aside}.`;
    }
    case "discard":
      return `${who} put away ${card}.`;
    case "give":
      return `${who} gave ${card} to ${inSentence(names[event.to])}.`;
    case "play":
      return `${who} played ${card}.`;
    case "trick":
      return `${names[event.winner]} won the trick.`;
    case "win":
      return `${seatList(event.winners, names)} won the match.`;
    default:
      return null;
  }
}
