// Turns the program's hint into a sentence, and into notes for the squares.

import {plural} from "./dom.js";
import {ownPieces, statesOf} from "./position.js";

const compact = new Intl.NumberFormat("en", {notation: "compact", maximumSignificantDigits: 2});
const percentOf = share => (100 * share).toLocaleString("en", {minimumSignificantDigits: 2, maximumSignificantDigits: 2});
const withPowerOfTen = text => text.replace(/e(\d+)/, (_, power) => ` × 10${[...power].map(digit => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]).join("")}`);

// On larger boards a square has no room for the sign.
const mostSizeWithPercentSign = 20;

export function sentence(position, {verdict, total, estimate}) {
  if (verdict === "unknown") {
    return "The time ran out, so it is unknown whether this can be completed.";
  } else if (verdict === "no") {
    return ownPieces(position).length ? "It cannot be completed. Take a queen or a block back." : "This puzzle has no solution.";
  } else if (total) {
    return `It can be completed in ${plural(total, "way")}. Each free square shows how many have a queen there.`;
  } else if (estimate) {
    return `Counting ran out of time, so these are estimates. The completions number ${withPowerOfTen(estimate.total)}. ` +
      `A number after ≈ is the percentage that have a queen there, with a relative error of about ${estimate.shareError}.`;
  }
  return "It can be completed, but the ways could not be counted in time. A square shows 1+ if it leads to a solution, and ? if that is unknown.";
}

// notes takes a count for each square: a decimal string, "some" for one that is over 0, or "" for one that is unknown.
export function notes(position, {counts = [], estimate}) {
  const isFree = statesOf(position).map(({queen, blocked, attacked}) => !queen && !blocked && !attacked);
  const amounts = estimate?.shares ?? counts.map(Number), known = amounts.filter((amount, square) => isFree[square] && amount > 0);
  const least = Math.min(...known), range = Math.max(...known) - least || 1;
  return counts.map((count, square) => {
    const amount = amounts[square], heat = .12 + .88 * (amount - least) / range, kinds = ["heat", heat > .55 && "deep"];
    if (!isFree[square]) {
      return undefined;
    } else if (amount > 0 && estimate) {
      const text = `≈${percentOf(amount)}${position.n <= mostSizeWithPercentSign ? "%" : ""}`;
      return {text, words: `an estimated ${percentOf(amount)}% of the completions`, kinds: [...kinds, "estimate"], heat};
    } else if (amount > 0) {
      return {text: amount < 1e4 ? count : compact.format(count), words: plural(count, "completion"), kinds, heat};
    }
    return {
      "": {text: "?", words: "completions unknown", kinds: ["unknown"]},
      "0": {text: "0", words: "no completion", kinds: ["dead"]},
      "some": {text: "1+", words: "at least one completion", kinds: ["heat"], heat: .1},
    }[count];
  });
}
