// The chance of winning over a match, as a line with the costliest choices numbered.

import { svg } from "./dom.js";
import { percent } from "./words.js";

const HEIGHT = 150;
const MARGIN = { left: 42, right: 14, top: 14, bottom: 22 };
const ROOM_FOR_A_LABEL = 22;

/**
 * Time is counted in steps. Each of `points` has its `step`, its `chance` and perhaps a `rank` among
 * the costliest with the `best` chance that it passed up. `starts` has each deal's first step, and
 * then the number of steps.
 */
export function timeline({ width, points, starts, current, onstep }) {
  const [span, last] = [width - MARGIN.left - MARGIN.right, Math.max(starts.at(-1) - 1, 1)];
  const x = (step) => MARGIN.left + (span * step) / last;
  const y = (chance) => MARGIN.top + (HEIGHT - MARGIN.top - MARGIN.bottom) * (1 - chance);
  const upright = (kind, step, from = 0, to = 1) =>
    svg(`line.${kind}`, { x1: x(step), x2: x(step), y1: y(from), y2: y(to) });

  const levels = [0, 0.5, 1].map((chance) => [
    svg("line.grid", { x1: x(0), x2: x(last), y1: y(chance), y2: y(chance) }),
    svg("text.level", { x: x(0) - 6, y: y(chance) + 4 }, percent(chance)),
  ]);
  const every = Math.ceil((ROOM_FOR_A_LABEL * starts.length) / span);
  const deals = starts.slice(0, -1).map((start, deal) => {
    const middle = (x(start) + x(starts[deal + 1] - 1)) / 2;
    const name = span / starts.length > 60 ? `Deal ${deal + 1}` : deal + 1;
    return (
      deal % every === 0 && [
        upright("grid", start),
        svg("text", { x: middle, y: HEIGHT - 5 }, name),
      ]
    );
  });
  const line = points.map(({ step, chance }) => `${x(step)},${y(chance)}`);
  const area = points.length > 0 && [
    `${x(points[0].step)},${y(0)}`,
    ...line,
    `${x(points.at(-1).step)},${y(0)}`,
  ];
  const marker = ({ step, chance, best, rank }) => [
    upright("loss", step, chance, best),
    svg("circle.marker", { cx: x(step), cy: y(chance), r: 9 }),
    svg("text.rank", { x: x(step), y: y(chance) + 4 }, rank),
  ];
  const onclick = (event) => {
    const at = event.clientX - event.currentTarget.getBoundingClientRect().left;
    const distance = ({ step }) => Math.abs(x(step) - at);
    const [nearest] = points.toSorted((one, other) => distance(one) - distance(other));
    return nearest && onstep(nearest.step);
  };
  const name = "The chance of winning at each choice. The costliest choices are listed below.";
  return svg(
    "svg.timeline",
    { width, height: HEIGHT, role: "img", "aria-label": name, onclick },
    levels,
    deals,
    area && svg("polygon.area", { points: area.join(" ") }),
    svg("polyline.chance", { points: line.join(" ") }),
    points.map(({ step, chance }) => svg("circle.dot", { cx: x(step), cy: y(chance), r: 2 })),
    upright("now", current),
    points
      .filter(({ rank }) => rank)
      .sort((one, other) => other.rank - one.rank)
      .map(marker),
  );
}
