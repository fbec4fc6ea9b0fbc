// Choosing a preset and house rules. They are kept in a query, as `preset` and `rule.NAME`.

import { h, select } from "./dom.js";
import { label } from "./words.js";

const PREFIX = "rule.";
const text = (value) => String(value ?? "none");

export const houseRules = (query) => [...query].filter(([key]) => key.startsWith(PREFIX));

/** The list of a game's presets, if it has any. Choosing one drops the house rules. */
export function presetField(game, query, onchange) {
  const presets = Object.keys(game.presets).map((name) => [name, label(name)]);
  if (presets.length === 0) return null;
  return select("Variant", [["", "Standard"], ...presets], query.get("preset") ?? "", (preset) =>
    onchange(new URLSearchParams({ game: game.name, ...(preset && { preset }) })),
  );
}

function control(option, value, set) {
  const common = { "data-key": option.name, "aria-label": label(option.name) };
  if (typeof option.default === "boolean") {
    const onchange = ({ target }) => set(text(target.checked));
    return h("input", { ...common, type: "checkbox", checked: value === "true", onchange });
  }
  const onchange = ({ target }) => set(target.value);
  if (option.choices.length === 0) {
    return h("input", { ...common, value, title: option.limits, size: 5, onchange });
  }
  const item = (choice) =>
    h("option", { value: choice, selected: choice === value }, label(choice));
  return h("select", { ...common, onchange }, option.choices.map(text).map(item));
}

/** Every option of a game. A change is made in `query`, which is then passed to `onchange`. */
export function optionFields(game, query, onchange, isOpen = false) {
  const preset = game.presets[query.get("preset")] ?? {};
  const row = (option) => {
    const key = PREFIX + option.name;
    const usual = text(option.name in preset ? preset[option.name] : option.default);
    const set = (value) => {
      if (value === usual || value === "") query.delete(key);
      else query.set(key, value);
      onchange(query);
    };
    return h(
      "label.option",
      {},
      h("span", {}, h("b", {}, label(option.name)), h("small", {}, option.doc)),
      control(option, query.get(key) ?? usual, set),
    );
  };
  const fields = h("div", {}, game.options.map(row));
  return h("details.options", { open: isOpen }, h("summary", {}, "House rules"), fields);
}
