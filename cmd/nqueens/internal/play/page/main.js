// Ties the controls to the position, the hints and the film.

import * as board from "./board.js";
import {empty, fromQuery, sizes, toggled, toQuery} from "./position.js";
import {ask, cancel, methods} from "./server.js";
import {Film} from "./watch.js";

const $ = id => document.getElementById(id);
const plural = (count, noun) => `${BigInt(count).toLocaleString("en")} ${noun}${String(count) === "1" ? "" : "s"}`;

let position = fromQuery(location.search) ?? empty(8), undone = [];
let film = null, timer = 0;

function say(text, kind = "") {
  $("status").textContent = text;
  $("status").className = $("board").className = kind;
}

function showHint({verdict, total, counts}) {
  board.show(position, counts);
  $("hint").textContent = {
    yes: total ? `It can be completed in ${plural(total, "way")}. Each free square shows how many have a queen there.`
      : "It can be completed, but the ways could not be counted in time. A square shows 1+ if it leads to a solution, and ? if that is unknown.",
    no: "It cannot be completed. Take a queen or a block back.",
    unknown: "The time ran out, so it is unknown whether this can be completed.",
  }[verdict];
}

// play shows the position, and ends any film or question.
function play() {
  pause();
  cancel();
  film = null;
  const {n, queens} = position, query = toQuery(position), clashing = board.show(position);
  const solved = !clashing && queens.length === n;
  if (solved) {
    say(`Solved: ${n} queens, and none attacks another.`, "solved");
  } else if (clashing) {
    say(`${plural(clashing, "queen")} cannot stand there. Click one to take her back.`, "wrong");
  } else {
    say(queens.length ? `${queens.length} of ${n} queens placed.` : `Place ${n} queens so that none attacks another.`);
  }
  $("size").value = n;
  $("undo").disabled = !undone.length;
  $("back").disabled = true;
  $("counters").replaceChildren();
  $("save-puzzle").href = `api/puzzle?${query}`;
  $("save-svg").href = `api/svg?${query}`;
  history.replaceState(null, "", `?${query}`);
  $("hint").textContent = $("hints").checked && !solved ? "Counting…" : "";
  if ($("hint").textContent) {
    ask(`hint?${query}`, showHint, message => $("hint").textContent = message);
  }
}

function change(next) {
  undone.push(position);
  position = next;
  play();
}

function undo() {
  position = undone.pop() ?? position;
  play();
}

function finish() {
  play();
  $("hint").textContent = "Searching…";
  ask(`finish?${toQuery(position)}`, answer => {
    if (answer.verdict === "yes") {
      change({...position, queens: [...new Set([...position.queens, ...answer.queens])]});
    } else {
      showHint(answer);
    }
  }, message => $("hint").textContent = message);
}

function showFrame({columns, moved, counters}, ending) {
  const {n} = position, queens = columns.map((col, row) => row * n + col);
  if (moved >= 0) {
    queens.push(...queens.splice(moved, 1));
  }
  board.show({n, queens, blocked: []});
  $("counters").replaceChildren(...counters.map(({name, value}) => {
    const pair = document.createElement("div");
    pair.appendChild(document.createElement("dt")).textContent = name;
    pair.appendChild(document.createElement("dd")).textContent = value.toLocaleString("en");
    return pair;
  }));
  say(ending || `Watching ${$("method").value} on an open board.`, ending.startsWith("Solved") ? "solved" : "");
  if (ending) {
    pause();
  }
}

function advance(frames) {
  if (!film || film.ended) {
    cancel();
    film = new Film($("method").value, position.n, showFrame, message => {
      pause();
      say(message, "wrong");
    });
    $("hint").textContent = "";
    $("back").disabled = false;
  }
  film.advance(frames);
}

const rate = () => 2 ** $("speed").value;

function pause() {
  clearTimeout(timer);
  timer = 0;
  $("run").textContent = "Run";
}

function run() {
  const fastest = 32;
  timer = setTimeout(run, 1000 / Math.min(rate(), fastest));
  $("run").textContent = "Pause";
  advance(Math.max(rate() / fastest, 1));
}

// While a film is on the board, a click only brings the position back.
const edit = kind => square => film ? play() : change(toggled(position, square, kind()));
board.listen({choose: edit(() => $("tool-block").checked ? "blocked" : "queens"), block: edit(() => "blocked")});

for (let n = sizes.least; n <= sizes.most; n++) {
  $("size").add(new Option(`${n} × ${n}`, n));
}
$("size").onchange = () => change(empty(Number($("size").value)));
$("undo").onclick = undo;
$("clear").onclick = () => change(empty(position.n));
$("hints").onchange = $("method").onchange = $("back").onclick = play;
$("finish").onclick = finish;
$("run").onclick = () => timer ? pause() : run();
$("step").onclick = () => {
  pause();
  advance(1);
};
$("speed").oninput = () => $("rate").value = `${plural(rate(), "step")}/s`;
document.addEventListener("keydown", event => {
  const key = event.key.toLowerCase(), modified = event.ctrlKey || event.metaKey || event.altKey;
  if (event.target.matches("select")) {
    return;
  } else if (modified ? key === "z" : key === "u") {
    undo();
  } else if (key === "h" && !modified) {
    $("hints").click();
  }
});

const addressFits = fromQuery(location.search);
$("speed").oninput();
play();
if (!addressFits) {
  say("The address holds no position that fits a board of 4 to 32, so this is a new one.", "wrong");
}
methods().then(names => names.forEach(name => $("method").add(new Option(name))), () => {});
