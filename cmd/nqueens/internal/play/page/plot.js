// A small plot of how far from a solution each step of a search was.

import {$, plural} from "./dom.js";

// The first steps would otherwise be stretched over the whole plot.
const leastWidth = 10;

// show plots a film's reel up to a step, or hides the plot if the reel has none.
export function show({plotted, earlier = [], from, frames}, step) {
  $("plot").hidden = !plotted;
  if (!plotted) {
    return;
  }
  const points = [...earlier, ...frames.slice(0, step - from + 1).map(({level}, i) => [from + i, level])];
  const top = Math.max(1, ...points.map(([, level]) => level)), width = Math.max(step, leastWidth);
  const corners = points.map(([x, level]) => `${100 * x / width},${100 * (1 - level / top)}`);
  $("curve").setAttribute("points", corners.join(" "));
  $("now").setAttribute("d", `M${corners.at(-1)}h0`);
  $("plot-top").textContent = top;
  $("plot-caption").textContent = `${plotted} over ${plural(step, "step")}`;
}
