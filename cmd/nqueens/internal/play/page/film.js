// A film of a search, and the viewer's place in it. The program sends the frames a reel at a time;
// package film describes both.

import {ask, newSeed} from "./server.js";

// A reel starts this far before the step that it is loaded for, so that stepping back seldom needs another.
const stepsBehind = 128;

// The ways to go on where hill climbing is stuck, as the program spells them.
export const sideways = "s", restart = "r";

export class Film {
  step = 0;
  reel = {from: 0, frames: []};
  solutions = []; // {step, queens} of each one that has been shown, in order
  failure = ""; // of the last command

  #query;
  #changed;
  #choices = ""; // a letter for each place where hill climbing was stuck
  #requests = new AbortController();
  #queue = Promise.resolve();
  #waiting = 0;

  // changed is called after each command.
  constructor(query, changed) {
    this.#query = `${query}&seed=${newSeed()}`;
    this.#changed = changed;
    this.jump(0);
  }

  // frame is undefined until the first reel has come.
  get frame() {
    return this.reel.frames[this.step - this.reel.from];
  }

  get busy() {
    return this.#waiting > 0;
  }

  get canGoOn() {
    return Boolean(this.frame) && !this.frame.last && !(this.frame.stuck?.choice >= this.#choices.length);
  }

  // halts is true at a frame where a running film should stop.
  get halts() {
    return !this.canGoOn || Boolean(this.frame.pause || this.frame.stuck);
  }

  close() {
    this.#requests.abort();
  }

  jump(step) {
    this.#command(() => this.#goTo(step));
  }

  // refresh loads the present frame if that is still missing, as it is when the program has been away.
  refresh() {
    this.#command(() => this.#goTo(this.step));
  }

  back() {
    this.#command(() => this.#goTo(Math.max(this.step - 1, 0)));
  }

  forward(steps) {
    this.#command(async () => {
      for (let i = 0; i < steps && (i === 0 ? this.canGoOn : !this.halts); i++) {
        await this.#goTo(this.step + 1);
      }
    });
  }

  // toLandmark goes to the next frame that is a solution, is stuck or is the last.
  toLandmark() {
    this.#command(async () => {
      if (this.canGoOn) {
        this.#arrive(await this.#load(`from=${this.step + 1}&landmark`));
      }
    });
  }

  // choose replaces what was chosen here before, and so all that came after.
  choose(choice) {
    this.#command(async () => {
      if (this.frame?.stuck) {
        const choices = this.#choices.slice(0, this.frame.stuck.choice) + choice;
        const reel = await this.#loadAround(this.step, choices);
        this.#choices = choices;
        this.solutions = this.solutions.filter(({step}) => step < this.step);
        this.#arrive(reel, this.step + 1);
      }
    });
  }

  // Commands run in turn, so that a key that is pressed while a reel loads is not lost.
  #command(work) {
    this.#waiting++;
    this.#queue = this.#queue.then(work).then(() => "", error => error.message).then(failure => {
      this.#waiting--;
      this.failure = failure;
      if (!this.#requests.signal.aborted) {
        this.#changed();
      }
    });
  }

  #load(part, choices = this.#choices) {
    return ask(`reel?${this.#query}&choices=${choices}&${part}`, this.#requests.signal);
  }

  #loadAround(step, choices) {
    return this.#load(`from=${Math.max(step - stepsBehind, 0)}`, choices);
  }

  async #goTo(step) {
    const isLoaded = this.reel.frames[step - this.reel.from] !== undefined;
    this.#arrive(isLoaded ? this.reel : await this.#loadAround(step), step);
  }

  #arrive(reel, step = reel.from) {
    [this.reel, this.step] = [reel, step];
    if (this.frame.solution > this.solutions.length) {
      this.solutions.push({step, queens: this.frame.queens});
    }
  }
}
