// Questions to the program, which does all the solving.

const stopped = document.getElementById("stopped");

async function get(path, signal) {
  let response;
  try {
    response = await fetch(`api/${path}`, {signal});
  } catch (error) {
    stopped.hidden &&= error.name === "AbortError";
    throw error.name === "AbortError" ? error : new Error("The program does not answer.");
  }
  stopped.hidden = true;
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return response.json();
}

export const methods = () => get("methods");

let pending = new AbortController();

// cancel drops the last question, and so ends the program's work on it.
export function cancel() {
  pending.abort();
}

// ask calls answered or failed, unless the question is cancelled first.
export async function ask(path, answered, failed) {
  cancel();
  const {signal} = pending = new AbortController();
  try {
    const answer = await get(path, signal);
    if (!signal.aborted) {
      answered(answer);
    }
  } catch (error) {
    if (!signal.aborted) {
      failed(error.message);
    }
  }
}

setInterval(() => methods().catch(() => {}), 2000);
