// Entering one thing that a player knows apart from the actions, such as a hand or the scores.

import { deckPicker } from "./cards.js";
import { button, fill, h, panel } from "./dom.js";
import { capital, face, label, seatList } from "./words.js";

const isCards = ({ kind }) => kind === "card" || kind === "cards";

export const keywordLabel = ({ name }) => label(name === "number" ? "deal number" : name);

/** A keyword's value in the address, as it is shown. */
export function keywordText(keyword, text, names) {
  if (text === null) return "";
  if (keyword.kind === "seat") return names[text] ?? text;
  const words = text.split(/[\s,]+/).filter(Boolean);
  return (isCards(keyword) ? words.map(face).join(" ") : words.join(", ")) || "none";
}

/** A deck to pick from. Where the number of cards is known, the last one ends the picking. */
function cardEditor({ size }, { chosen, enabled, rules, onpick, ondone }) {
  const container = h("div");
  const draw = (picked) => {
    const pick = (card) => {
      const rest = size === 1 ? [] : picked.filter((each) => each !== card);
      const now = picked.includes(card) && size !== 1 ? rest : [...rest, card];
      onpick(now);
      if (now.length === size) ondone(now.join(" "));
      else draw(now);
    };
    const progress = size
      ? size > 1 && h("p.progress", { role: "status" }, `${picked.length} of ${size} chosen`)
      : button("Done", () => ondone(picked.join(" ")), { kind: "primary" });
    fill(container, deckPicker(rules.deck, { enabled, chosen: picked, onpick: pick }), progress);
  };
  draw(chosen);
  return container;
}

function numberEditor(keyword, { text, rules, names, ondone }) {
  const labels = {
    "number per seat": names,
    "number per team": rules.teams.map((team) => seatList(team, names)),
  }[keyword.kind] ?? [keywordLabel(keyword)];
  const values = (text ?? "").split(/[\s,]+/);
  const inputs = labels.map((_, at) =>
    h("input", { type: "number", required: true, value: values[at] || 0 }),
  );
  const onsubmit = (event) => {
    event.preventDefault();
    ondone(inputs.map(({ value }) => value).join(" "));
  };
  const fields = labels.map((name, at) => h("label.field", {}, h("span", {}, name), inputs[at]));
  return h("form.row", { onsubmit }, fields, h("button.primary", { type: "submit" }, "Done"));
}

function seatEditor(_, { names, ondone }) {
  const seats = names.map((name, seat) =>
    button(name, () => ondone(String(seat)), { kind: "call" }),
  );
  return h("div.calls", { role: "group", "aria-label": "Seats" }, seats);
}

/** `ondone` gets the value as text for the address. */
export function keywordEditor(keyword, options) {
  const editor = isCards(keyword)
    ? cardEditor
    : keyword.kind === "seat"
      ? seatEditor
      : numberEditor;
  const { oncancel, onclear, text } = options;
  const ways =
    oncancel &&
    h("div.row", {}, button("Cancel", oncancel), text !== null && button("Leave it out", onclear));
  const help = h("p", {}, capital(keyword.help));
  return panel(keywordLabel(keyword), help, editor(keyword, options), ways);
}
