// Questions to the program, which does all the solving.

import {$} from "./dom.js";

// ask returns the answer. It fails with a message for the viewer, or because the signal has cancelled it.
export async function ask(path, signal) {
  const response = await fetch(`api/${path}`, {signal}).catch(() => {
    throw new Error("The program does not answer.");
  });
  if (!response.ok) {
    const reason = (await response.text()).trim();
    throw new Error(reason.charAt(0).toUpperCase() + reason.slice(1) + (reason.endsWith(".") ? "" : "."));
  }
  return response.json();
}

// keepInTouch shows a message while the program is away. It calls reached with the names of the methods at the first
// answer, and whenever the program has come back.
export function keepInTouch(reached) {
  let port = location.port || "80", answering = false;
  (async function check() {
    const about = await ask("about").catch(() => null);
    port = about?.port ?? port;
    $("command").textContent = `nqueens play --port ${port}`;
    $("stopped").hidden = about !== null;
    if (about && !answering) {
      reached(about.methods);
    }
    answering = about !== null;
    setTimeout(check, 1000);
  })();
}

export const newSeed = () => Math.floor(Math.random() * 2 ** 31);
