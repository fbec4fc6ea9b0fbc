// Advice for a real table. The address holds the whole position, and each click adds to it.

import { go, here, note } from "./address.js";
import { adviceCharts, oddsChart } from "./advice.js";
import { post } from "./api.js";
import { deckPicker } from "./cards.js";
import { button, fill, h, offerFocus, panel, select } from "./dom.js";
import { keywordEditor, keywordLabel, keywordText } from "./editor.js";
import { callButtons, felt, handOf, task } from "./felt.js";
import { houseRules, optionFields, presetField } from "./rules.js";
import { explanation } from "./scores.js";
import { face, isCard, sentence } from "./words.js";

// Somebody who is clicking in a run of cards wants no advice on each of them.
const PAUSE_BEFORE_ADVICE = 250;

function seatNames(players) {
  if (players === 2) return ["You", "Opponent"];
  const between = Array.from({ length: players - 3 }, (_, at) => `Left ${at + 2}`);
  return ["You", "Left", ...(players === 4 ? ["Across"] : between), "Right"];
}

class Ask {
  constructor({ root, query, catalog }) {
    Object.assign(this, { root, query, catalog });
    this.game = catalog.games.find(({ name }) => name === query.get("game")) ?? catalog.games[0];
    this.actions = (query.get("actions") ?? "").split(/[\s,]+/).filter((w) => w && w !== "?");
    this.parts = { felt: h("div"), step: h("div"), advice: h("div"), odds: h("div.holdings") };
  }

  /** Goes to the position with these fields changed. `null` takes one away. */
  change(fields) {
    // The address may be ahead of the screen, if the clicks come quickly.
    const { query } = here();
    for (const [name, value] of Object.entries(fields)) {
      if (value === null) query.delete(name);
      else query.set(name, value);
    }
    if (String(query) === String(this.query)) this.stopEditing();
    go("ask", query);
  }

  stopEditing = () => {
    this.drawFelt();
    this.drawStep();
  };

  add = (action) => this.change({ actions: [...this.actions, action].join(" ") });

  undo = () => this.change({ actions: this.actions.slice(0, -1).join(" ") || null });

  /** The fields that choose the rules, without any of the deal. */
  rulesOnly(query = this.query) {
    const chosen = ["game", "preset"].filter((key) => query.has(key));
    return [...chosen.map((key) => [key, query.get(key)]), ...houseRules(query)];
  }

  setup() {
    const { game, query, names } = this;
    const restart = (rules) => go("ask", this.rulesOnly(rules));
    const games = this.catalog.games.map(({ name, title }) => [name, title]);
    const dealer = query.get("dealer") ?? names?.length - 1;
    const setDealer = (seat) => this.change({ dealer: seat, actions: null });
    const isOpen = !names || Boolean(this.root.querySelector("details.options[open]"));
    return h(
      "div.panel.setup",
      {},
      h(
        "div.row",
        {},
        select("Game", games, game.name, (name) => go("ask", { game: name })),
        presetField(game, query, restart),
        names && select("Dealer", [...names.entries()], dealer, setDealer),
      ),
      optionFields(game, new URLSearchParams(query), restart, isOpen),
    );
  }

  draw(position) {
    Object.assign(this, position, { names: seatNames(position.rules.players) });
    this.isComplete = !this.needed && !this.problem;
    const { felt, step, advice, odds } = this.parts;
    const known = this.keywords.map((keyword) => {
      const value = keywordText(keyword, this.query.get(keyword.name), this.names);
      const name = keywordLabel(keyword);
      const text = value ? `${name}: ${value}` : `${name}…`;
      return button(text, () => this.drawStep(keyword), { kind: "known", "data-key": name });
    });
    const history = h(
      "div.history",
      {},
      h("p", {}, this.actions.length > 0 && `So far: ${this.actions.map(face).join(", ")}`),
      button("Undo", this.undo, { disabled: this.actions.length === 0 }),
      button("New deal", () => go("ask", this.rulesOnly())),
    );
    const left = h("div", {}, felt, history, h("div.known-list", {}, known));
    this.stopEditing();
    fill(
      this.root,
      this.setup(),
      h("div.split.asking", {}, left, h("aside", {}, step, advice, odds)),
    );
    offerFocus(this.root, ".split :is(.hand, .calls, .picker) button:enabled, .split input");
  }

  drawFelt({ picked, suggested } = {}) {
    const { table, names } = this;
    if (!table || picked) {
      const cards = picked ?? this.cardsOf("hand");
      const prompt = h(
        "p.prompt",
        {},
        "Click in your hand, then the calls and the cards, to get advice.",
      );
      fill(this.parts.felt, h("div.felt.bare", {}, prompt, handOf(cards)));
      return;
    }
    const isOwnTurn = this.isComplete && table.legal.length > 0;
    const calls = table.legal.filter((action) => !isCard(action));
    const footer = isOwnTurn && [
      h("p.prompt", {}, task(table)),
      callButtons(calls, this.rules, this.add, suggested),
    ];
    const trick = table.trick.length === 0 ? table.last_trick : null;
    const options = { names, footer, trick, onaction: isOwnTurn && this.add };
    fill(this.parts.felt, felt(table, { ...options, notes: { [suggested]: "best" } }));
  }

  cardsOf(name) {
    return (this.query.get(name) ?? "")
      .toUpperCase()
      .split(/[\s,]+/)
      .filter(isCard);
  }

  /** What is wanted next: a keyword that is `editing` or needed, or another seat's action. */
  drawStep(editing) {
    const withNames = (text) =>
      sentence(text.replace(/seat (\d)/g, (all, n) => `${all} (${this.names[n]})`));
    const keyword = editing ?? this.keywords.find(({ name }) => name === this.needed);
    const undo = this.actions.length > 0 && button("Take back the last action", this.undo);
    fill(
      this.parts.step,
      this.problem &&
        panel("That cannot be", h("p", { role: "alert" }, withNames(this.problem)), undo),
      keyword ? this.editor(keyword, Boolean(editing)) : this.isComplete && this.nextAction(),
      this.unused.map((reason) => h("p.aside-note", {}, `Left out for now. ${withNames(reason)}`)),
    );
    if (editing) this.parts.step.querySelector("button:enabled, input")?.focus();
  }

  editor(keyword, mayLeave) {
    const { name } = keyword;
    // A card that is turned up was not dealt to anybody.
    const held = keyword.kind === "card" ? this.cardsOf("hand") : [];
    return keywordEditor(keyword, {
      text: this.query.get(name),
      chosen: this.cardsOf(name),
      enabled: this.rules.deck.filter((card) => !held.includes(card)),
      rules: this.rules,
      names: this.names,
      onpick: (picked) => name === "hand" && this.drawFelt({ picked }),
      ondone: (text) => this.change({ [name]: text }),
      onclear: () => this.change({ [name]: null }),
      oncancel: mayLeave && this.stopEditing,
    });
  }

  nextAction() {
    const { table, choices, rules, names } = this;
    if (table.to_act === null)
      return panel("The deal is over", explanation(table.last_score, rules, names));
    if (table.to_act === table.seat) return null;
    const entry =
      table.phase === "call"
        ? callButtons(choices, rules, this.add)
        : deckPicker(rules.deck, { enabled: choices, onpick: this.add });
    return panel(`What did ${names[table.to_act]} ${table.verb}?`, entry);
  }

  async advise(signal) {
    const { table, parts, rules, names } = this;
    if (!this.isComplete || table.to_act === null) return;
    if (table.legal.length > 0) fill(parts.advice, panel("Advice", h("p", {}, "Thinking…")));
    await new Promise((resolve) => setTimeout(resolve, PAUSE_BEFORE_ADVICE));
    const { advice, odds } = await post("advice", this.query, signal);
    if (advice) {
      fill(parts.advice, panel("Advice", adviceCharts(advice, rules)));
      this.drawFelt({ suggested: advice.estimates[0].action });
    }
    const charts = odds.map(
      (each, seat) => seat !== table.seat && oddsChart(each, rules.deck, names[seat]),
    );
    const about = h(
      "small",
      {},
      "The chance in percent of holding each card, given the calls and the play.",
    );
    fill(parts.odds, panel("Who holds what", about, charts));
  }
}

export async function showAsk(screen) {
  if (!screen.query.has("game")) screen.query.set("game", screen.catalog.games[0].name);
  note("ask", screen.query);
  const ask = new Ask(screen);
  try {
    ask.draw(await post("position", screen.query, screen.signal));
  } catch (error) {
    // The rules were refused, so they are all that there is to change.
    if (error.status === 400) fill(screen.root, ask.setup());
    throw error;
  }
  await ask.advise(screen.signal);
}
