// Stepping through a record. The page has one seat's choices judged a request at a time, so a long
// review holds nothing up, and it stops when the page is left. The server remembers each judgement.

import { go, link, note } from "./address.js";
import { adviceCharts } from "./advice.js";
import { get, post } from "./api.js";
import { button, fill, h, onKeys, panel, select } from "./dom.js";
import { felt } from "./felt.js";
import { explanation, standings } from "./scores.js";
import { timeline } from "./timeline.js";
import { showUpload } from "./upload.js";
import { count, face, isCard, percent } from "./words.js";

const COSTLIEST = 5;

class Review {
  constructor({ root, query, signal }, record) {
    Object.assign(this, { root, query, signal }, record);
    this.names = record.players.map((name, seat) => name.trim() || `Seat ${seat}`);
    this.seat = this.within("seat", this.names.length);
    // A step is the table before an action or, once in each deal, after the last one.
    this.steps = record.deals.flatMap((actions, deal) =>
      [...actions, {}].map((action, place) => ({ ...action, deal, place })),
    );
    this.steps.forEach((step, index) => (step.index = index));
    const firsts = this.steps.filter(({ place }) => place === 0).map(({ index }) => index);
    this.starts = [...firsts, this.steps.length];
    this.choices = this.steps.filter(({ seat, is_choice }) => is_choice && seat === this.seat);
    this.current = this.within("step", this.steps.length);
    this.loaded = new Map();
    const names = ["progress", "chart", "felt", "stepper", "step", "costliest"];
    this.parts = Object.fromEntries(names.map((name) => [name, h("div")]));
  }

  within(name, length) {
    return Math.min(Math.max(Math.trunc(this.query.get(name)) || 0, 0), length - 1);
  }

  request(method, what, query) {
    const path = `reviews/${encodeURIComponent(this.query.get("file"))}/${what}`;
    return method(path, { record: this.query.get("record") ?? 0, ...query }, this.signal);
  }

  layOut() {
    const { progress, chart, felt, stepper, step, costliest } = this.parts;
    const change = (fields) => go("review", { ...Object.fromEntries(this.query), ...fields });
    const records = Array.from({ length: this.records }, (_, at) => [
      at,
      `${at + 1} of ${this.records}`,
    ]);
    const chooseRecord = (record) => change({ record, seat: 0, step: 0 });
    const about = [this.rules.title, count(this.deals.length, "deal"), this.description];
    const heading = h(
      "div.heading",
      {},
      h(
        "div",
        {},
        h("h1", {}, this.title || this.name),
        h("small", {}, about.filter(Boolean).join(" · ")),
      ),
      h(
        "div.row",
        {},
        this.records > 1 && select("Record", records, this.query.get("record") ?? 0, chooseRecord),
        select("Player", [...this.names.entries()], this.seat, (seat) => change({ seat })),
        h("a.button", { href: link("review") }, "Another file"),
      ),
    );
    fill(
      this.root,
      heading,
      panel(`Chance of winning for ${this.names[this.seat]}`, chart, progress),
      h("div.split", {}, h("div", {}, stepper, felt), h("aside", {}, costliest, step)),
    );
  }

  async judge(step) {
    const { deal, place, action } = step;
    step.advice ??= await this.request(post, "judge", { deal, place });
    step.chosen = step.advice.estimates.find((estimate) => estimate.action === action);
  }

  async judgeAll() {
    this.drawVerdicts();
    for (const step of this.choices) {
      await this.judge(step);
      this.drawVerdicts();
      if (step.index === this.current) await this.show(this.current);
    }
  }

  get costliest() {
    const mistakes = this.choices.filter(({ chosen }) => chosen?.is_worse);
    return mistakes.sort((one, other) => other.chosen.cost - one.chosen.cost).slice(0, COSTLIEST);
  }

  drawChart() {
    const { costliest, starts, current, winners } = this;
    const points = this.choices
      .filter(({ chosen }) => chosen)
      .map((step) => ({
        step: step.index,
        chance: step.chosen.win_chance,
        best: step.advice.estimates[0].win_chance,
        rank: costliest.indexOf(step) + 1,
      }));
    if (winners.length > 0 && points.length === this.choices.length) {
      const teams = this.rules.teams.filter(([seat]) => winners.includes(seat)).length;
      points.push({ step: this.steps.length - 1, chance: winners.includes(this.seat) / teams });
    }
    const width = this.parts.chart.clientWidth;
    fill(this.parts.chart, timeline({ width, points, starts, current, onstep: this.show }));
  }

  drawVerdicts() {
    const [value, max] = [this.choices.filter(({ chosen }) => chosen).length, this.choices.length];
    const mistakes = this.choices.filter(({ chosen }) => chosen?.is_worse).length;
    const status =
      value < max
        ? [
            h("progress", { value, max, "aria-label": "Choices judged" }),
            `Judged ${value} of ${max} choices…`,
          ]
        : `Of ${count(max, "choice")}, ${mistakes || "none"} had a clearly better one, judged by what the player could know.`;
    fill(this.parts.progress, h("p.progress", {}, status));
    const item = ({ index, deal, action, chosen, advice }, at) =>
      h(
        "button.mistake",
        { type: "button", "data-key": `step ${index}`, onclick: () => this.show(index) },
        h("b.rank", {}, at + 1),
        h(
          "span",
          {},
          `Deal ${deal + 1}: ${face(action)}; ${face(advice.estimates[0].action)} was better`,
        ),
        h("b", {}, `−${percent(chosen.cost, 1)}`),
      );
    fill(
      this.parts.costliest,
      mistakes > 0 && panel("Costliest choices", this.costliest.map(item)),
    );
    this.drawChart();
  }

  show = async (index) => {
    const step = this.steps[index];
    if (!step) return;
    this.current = index;
    if (!this.loaded.has(step.deal)) {
      this.loaded.set(
        step.deal,
        await this.request(get, "frames", { deal: step.deal, seat: this.seat }),
      );
    }
    if (this.current !== index) return;
    this.query.set("step", index);
    note("review", this.query);
    const { frames, filled, comments } = this.loaded.get(step.deal);
    const { table, hands } = frames[step.place];
    const trick = table.trick.length === 0 ? table.last_trick : null;
    const notes = Object.fromEntries(filled.map((card) => [card, "*"]));
    if (step.seat === this.seat) notes[step.action] = "next";
    fill(this.parts.felt, felt(table, { names: this.names, hands, filled, trick, notes }));
    this.drawStepper(step, table);
    const remarks = comments.filter(({ place }) => (place ?? frames.length - 1) === step.place);
    fill(
      this.parts.step,
      this.describe(
        step,
        table,
        remarks.map(({ text }) => h("blockquote", {}, text)),
      ),
      hands.flat().some((card) => filled.includes(card)) &&
        h(
          "p.aside-note",
          {},
          "* The file never showed this card. It was filled in to fit the play.",
        ),
    );
    this.drawChart();
  };

  drawStepper({ index, deal, place }, table) {
    const to = (text, name, target) =>
      button(text, () => this.show(target), {
        "aria-label": name,
        title: name,
        "aria-disabled": String(!this.steps[target]),
      });
    const buttons = [
      to("⇤", "Previous deal", this.starts[place === 0 ? deal - 1 : deal]),
      to("←", "Back", index - 1),
      h("span", {}, `Deal ${deal + 1}, step ${place + 1} of ${this.deals[deal].length + 1}`),
      to("→", "Forward", index + 1),
      to("⇥", "Next deal", this.starts[deal + 1]),
    ];
    const scores = standings(table.scores, this.rules, this.names);
    fill(this.parts.stepper, h("div.heading", {}, h("div.stepper", {}, buttons), scores));
  }

  describe(step, table, remarks) {
    if (!step.action) {
      if (!table.last_score) return panel("The record ends here", remarks);
      return panel(
        `Deal ${step.deal + 1}`,
        explanation(table.last_score, this.rules, this.names),
        remarks,
      );
    }
    const title = `${this.names[step.seat]} ${table.verb}s ${face(step.action)}`;
    const meaning = !isCard(step.action) && h("p", {}, this.rules.meanings[step.action]);
    if (step.advice)
      return panel(title, remarks, adviceCharts(step.advice, this.rules, step.action));
    if (step.is_guess)
      return panel(title, remarks, h("p", {}, "The file does not say, so this is a guess."));
    if (!step.is_choice) return panel(title, remarks, h("p", {}, "There was no choice."));
    const judge = async () => {
      await this.judge(step);
      await this.show(this.current);
    };
    return panel(title, meaning, remarks, h("p", {}, button("Judge this choice", judge)));
  }
}

export async function showReview(screen) {
  const { query, signal } = screen;
  let record;
  try {
    const path = `reviews/${encodeURIComponent(query.get("file"))}`;
    record = await get(path, { record: query.get("record") ?? 0 }, signal);
  } catch (error) {
    if (error.status) {
      note("review");
      showUpload(screen);
    }
    throw error;
  }
  const review = new Review(screen, record);
  review.layOut();
  const move = (steps) => () => review.show(review.current + steps);
  onKeys({ ArrowLeft: move(-1), ArrowRight: move(1) }, signal);
  addEventListener("resize", () => review.drawChart(), { signal });
  await review.show(review.current);
  await review.judgeAll();
}
