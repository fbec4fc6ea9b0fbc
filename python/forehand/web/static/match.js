// A match against the bots. The page keeps its table from the events, and asks for each bot's
// action when it is ready to show it.

import { go, link, note } from "./address.js";
import { adviceCharts } from "./advice.js";
import { get, post } from "./api.js";
import { cardFace } from "./cards.js";
import { button, fill, h, offerFocus, onKeys, panel, report, select } from "./dom.js";
import { callButtons, felt, task } from "./felt.js";
import { matchTitle, showLobby } from "./lobby.js";
import { explanation, standings } from "./scores.js";
import { openFile } from "./upload.js";
import { face, inSentence, isCard, label, narrate, seatList } from "./words.js";

const NAMES = ["You", "Ada", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus"];
// The milliseconds before a bot acts. A finished trick stays for twice as long.
const SPEEDS = { slow: 1300, normal: 700, fast: 300, instant: 0 };
const LOG_LINES = 80;

class Match {
  constructor(root, id, signal) {
    Object.assign(this, { root, id, signal, path: `matches/${encodeURIComponent(id)}` });
    this.speed = localStorage.getItem("speed") ?? "normal";
    const names = ["heading", "felt", "tools", "hint", "recent", "sheet"];
    this.parts = Object.fromEntries(names.map((name) => [name, h("div")]));
    this.log = h("ol.log", { role: "log", tabindex: 0, "aria-label": "What happened" });
    signal.addEventListener("abort", () => this.run.abort());
  }

  /** Ends whatever is being shown or waited for. */
  interrupt() {
    this.run?.abort();
    this.run = new AbortController();
    return this.run.signal;
  }

  /** Takes the match as the server has it. */
  async load() {
    const { events, ...match } = await get(this.path, {}, this.interrupt());
    Object.assign(this, match, { hint: null, nextDeal: null, isBusy: false, taken: [] });
    if (!this.parts.felt.isConnected) this.layOut();
    fill(this.log);
    events.forEach((event) => this.tell(event));
    this.drawSheet();
    this.draw();
  }

  /** Sends the player's action, if any, and plays on until it is the player's turn again. */
  async playOn(action) {
    const { signal } = this.run;
    const ask = (what, query) =>
      post(`${this.path}/${what}`, { since: this.table.next_event, ...query }, signal);
    try {
      if (action) {
        Object.assign(this, { isBusy: true, hint: null, taken: [] });
        report(null);
        this.draw();
        await this.show(await ask("act", { action }), signal);
      }
      while (this.table.to_act !== null && this.table.to_act !== this.table.seat) {
        const [news] = await Promise.all([ask("advance"), this.pause(1, signal)]);
        await this.show(news, signal);
      }
    } catch (error) {
      if (signal.aborted) return;
      // Another page may have played on. Otherwise the player may try again.
      if (error.status === 409) return this.resume();
      this.isBusy = true;
      this.draw({ footer: button("Try again", () => this.resume(), { kind: "primary" }) });
      throw error;
    }
    this.isBusy = false;
    this.draw({ arriving: this.table.trick.at(-1)?.card });
  }

  async resume() {
    report(null);
    await this.load();
    await this.playOn();
  }

  async pause(beats, signal) {
    const time = beats * SPEEDS[this.speed];
    if (time) await new Promise((resolve) => setTimeout(resolve, time));
    signal.throwIfAborted();
  }

  async show({ events, can_undo }, signal) {
    Object.assign(this, { can_undo, isBusy: true });
    for (const event of events) {
      if (event.type === "trick") {
        this.draw({ trick: event, arriving: event.plays.at(-1).card, winner: event.winner });
        await this.pause(2, signal);
      }
      Object.assign(this.table, event.changes);
      this.tell(event);
      if (event.type === "take" && event.cards) this.taken = event.cards;
      if (event.type === "score") {
        this.sheet.push(event);
        this.drawSheet();
        if (events.at(-1).type !== "win") await this.waitForNextDeal(signal);
      }
      this.draw({ arriving: event.card });
    }
  }

  async waitForNextDeal(signal) {
    await new Promise((resolve) => {
      this.nextDeal = resolve;
      this.draw();
    });
    signal.throwIfAborted();
    Object.assign(this, { nextDeal: null, taken: [] });
  }

  get isPlayersTurn() {
    return !this.isBusy && this.table.legal.length > 0;
  }

  act = (action) => this.isPlayersTurn && this.playOn(action);

  askForHint = async () => {
    if (!this.isPlayersTurn || this.hint) return;
    const hint = (this.hint = { advice: null });
    this.draw();
    try {
      const query = { since: this.table.next_event };
      hint.advice = await post(`${this.path}/hint`, query, this.run.signal);
    } catch (error) {
      if (this.hint !== hint) return;
      this.hint = null;
      this.draw();
      throw error;
    }
    if (this.hint === hint) this.draw();
  };

  undo = async () => {
    if (!this.can_undo) return;
    Object.assign(this, { can_undo: false, isBusy: true });
    try {
      await post(`${this.path}/undo`, {}, this.interrupt());
    } finally {
      if (!this.signal.aborted) await this.resume();
    }
  };

  async recordFile() {
    const { record, can_undo } = await post(`${this.path}/record`, {}, this.signal);
    this.can_undo = can_undo;
    this.drawTools();
    return new File([`${JSON.stringify(record)}\n`], `${record.game}.jsonl`);
  }

  download = async () => {
    const file = await this.recordFile();
    const href = URL.createObjectURL(file);
    h("a", { href, download: file.name }).click();
    URL.revokeObjectURL(href);
  };

  review = async () => openFile(await this.recordFile(), this.signal);

  tell(event) {
    const text = narrate(event, NAMES);
    if (!text) return;
    this.log.prepend(h("li", { marks: { strong: ["deal", "trick"].includes(event.type) } }, text));
    this.log.children[LOG_LINES]?.remove();
  }

  layOut() {
    const { heading, felt, tools, hint, recent, sheet } = this.parts;
    const speeds = Object.keys(SPEEDS).map((name) => [name, label(name)]);
    const setSpeed = (name) => localStorage.setItem("speed", (this.speed = name));
    const leave = h("a.button", { href: link("play") }, "Other games");
    const settings = h("div.row", {}, select("Speed", speeds, this.speed, setSpeed), leave);
    const side = [tools, hint, recent, sheet, panel("What happened", this.log), settings];
    fill(this.root, h("div.split", {}, h("div", {}, heading, felt), h("aside", {}, side)));
  }

  draw(extras = {}) {
    const { table, rules, parts } = this;
    const goal = rules.target ? `, playing to ${rules.target}` : ` of ${this.deals}`;
    const about = h("small", {}, `Deal ${table.deal + 1}${goal} · ${this.level} opponents`);
    const title = h("div", {}, h("h1", {}, matchTitle(this)), about);
    fill(parts.heading, h("div.heading", {}, title, standings(table.scores, rules, NAMES)));

    const best = this.hint?.advice?.estimates[0].action;
    const notes = Object.fromEntries([...this.taken.map((card) => [card, "new"]), [best, "hint"]]);
    const onaction = this.isPlayersTurn && this.act;
    const footer = this.footer(best, extras.winner);
    fill(
      parts.felt,
      felt(table, { names: NAMES, notes, onaction, cover: this.result(), footer, ...extras }),
    );
    offerFocus(parts.felt, "button:enabled");

    this.drawTools();
    const hint = this.hint?.advice ? adviceCharts(this.hint.advice, rules) : "Thinking…";
    fill(parts.hint, this.hint && panel("Hint", hint));
    fill(parts.recent, this.lastTrick(), this.putAway());
  }

  footer(suggested, winner) {
    const { table } = this;
    if (winner !== undefined) return h("p.prompt", {}, `${NAMES[winner]} won the trick.`);
    if (!this.isPlayersTurn) {
      const isWaiting = table.to_act !== null && table.to_act !== table.seat;
      return h("p.prompt.waiting", {}, isWaiting && `${NAMES[table.to_act]} is to ${table.verb}…`);
    }
    const calls = table.legal.filter((action) => !isCard(action));
    return [h("p.prompt", {}, task(table)), callButtons(calls, this.rules, this.act, suggested)];
  }

  /** The score of a deal that has just ended, or of the last of the match. */
  result() {
    const { winners, last_score, deal } = this.table;
    if (!this.nextDeal && winners.length === 0) return null;
    const title = this.nextDeal ? `Deal ${deal + 1}` : `${seatList(winners, NAMES)} won the match`;
    const buttons = this.nextDeal
      ? button("Next deal", this.nextDeal, { kind: "primary" })
      : [
          button("Review it", this.review, { kind: "primary" }),
          button("New match", () => go("play")),
        ];
    return panel(title, explanation(last_score, this.rules, NAMES), h("div.row", {}, buttons));
  }

  drawTools() {
    const finished = { disabled: this.sheet.length === 0, title: "The finished deals" };
    const tools = [
      button("Hint", this.askForHint, { disabled: !this.isPlayersTurn, title: "Key: H" }),
      button("Undo", this.undo, { disabled: !this.can_undo, title: "Key: U" }),
      button("Download", this.download, finished),
      button("Review", this.review, finished),
    ];
    fill(this.parts.tools, h("div.tools", {}, tools));
  }

  lastTrick() {
    const { last_trick: trick, tricks_won } = this.table;
    if (!trick || !tricks_won.some(Boolean)) return null;
    const play = ({ seat, card }) => {
      const shown = cardFace(card, { note: seat === trick.winner ? "won" : null });
      return h("figure", {}, shown, h("figcaption", {}, NAMES[seat]));
    };
    return panel("Last trick", h("div.last-trick", {}, trick.plays.map(play)));
  }

  /** Cards outside the hand that the player has seen and may want to remember. */
  putAway() {
    const lists = new Map(
      Object.entries(this.table.seen).map(([name, cards]) => [label(name), cards]),
    );
    for (const { seat, card, to } of this.table.discards.filter(({ card }) => card)) {
      const name =
        to === null ? `${NAMES[seat]} put away` : `${NAMES[seat]} gave ${inSentence(NAMES[to])}`;
      lists.set(name, [...(lists.get(name) ?? []), card]);
    }
    const line = ([name, cards]) => h("p", {}, `${name}: ${cards.map(face).join(" ")}`);
    return lists.size > 0 && panel("Cards seen", [...lists].map(line));
  }

  drawSheet() {
    const entry = (score, at) =>
      h("li", {}, h("h3", {}, `Deal ${at + 1}`), explanation(score, this.rules, NAMES));
    const deals = h("ol.sheet", { tabindex: 0 }, this.sheet.map(entry).reverse());
    fill(this.parts.sheet, this.sheet.length > 0 && panel("Score sheet", deals));
  }
}

export async function showMatch(screen) {
  const match = new Match(screen.root, screen.query.get("match"), screen.signal);
  try {
    await match.load();
  } catch (error) {
    if (error.status === 404) {
      note("play");
      await showLobby(screen);
    }
    throw error;
  }
  onKeys({ h: match.askForHint, u: match.undo }, screen.signal);
  await match.playOn();
}
