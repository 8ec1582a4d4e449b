// Switches between the two modes, and gives the keys to the one that is shown.

import * as address from "./address.js";
import {$} from "./dom.js";
import * as playing from "./playing.js";
import {keepInTouch} from "./server.js";
import * as watching from "./watching.js";

let mode = playing;

function switchTo(next) {
  mode.leave();
  mode = next;
  $("playing").hidden = mode !== playing;
  $("watching").hidden = mode !== watching;
  $("play").ariaPressed = String(mode === playing);
  $("watch").ariaPressed = String(mode === watching);
  mode.enter();
}

// Only a slider keeps a key that is also a shortcut. A list must not, as it still has the focus after a choice.
const ownsKey = (control, key) => key.startsWith("arrow") && control.matches("[type=range]");

document.addEventListener("keydown", event => {
  const key = (event.ctrlKey || event.metaKey ? "Control+" : "") + event.key.toLowerCase(), button = mode.keys[key];
  if (button && !event.altKey && !ownsKey(event.target, key)) {
    event.preventDefault();
    if (!event.repeat || mode.mayRepeat(button)) {
      $(button).click();
    }
  }
});

$("play").onclick = () => switchTo(playing);
$("watch").onclick = () => switchTo(watching);
$("coordinates").onchange = () => {
  address.keep();
  mode.draw();
};

// After Back a browser may show the page as it was left, but with its controls reset and its questions dropped.
addEventListener("pageshow", event => {
  if (event.persisted) {
    address.restoreSettings();
    switchTo(mode);
  }
});

address.restoreSettings();
playing.enter();
keepInTouch(methods => {
  if ($("method").length) {
    switchTo(mode); // to ask again what went unanswered
  } else {
    $("method").append(...methods.map(name => new Option(name)));
    $("watch").disabled = false;
  }
});
