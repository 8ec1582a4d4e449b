// A film of a search. The program sends its frames a reel at a time.

import {ask} from "./server.js";

export class Film {
  #query;
  #show;
  #failed;
  #reel = [];
  #from = 0;
  #next = 0;
  #ending = "";
  #loading = false;
  #owed = 0;

  // show takes a frame, and the reason if it is the last.
  constructor(method, n, show, failed) {
    this.#query = `method=${encodeURIComponent(method)}&n=${n}&seed=${Math.floor(Math.random() * 2 ** 32)}`;
    this.#show = show;
    this.#failed = failed;
  }

  get ended() {
    return this.#ending !== "" && this.#next === this.#reel.length;
  }

  advance(frames) {
    if (this.#next < this.#reel.length) {
      this.#next = Math.min(this.#next + frames, this.#reel.length);
      this.#show(this.#reel[this.#next - 1], this.ended ? this.#ending : "");
    } else if (!this.ended) {
      this.#owed = frames;
      this.#load();
    }
  }

  #load() {
    if (this.#loading) {
      return;
    }
    this.#loading = true;
    const from = this.#from + this.#reel.length;
    ask(`steps?${this.#query}&from=${from}`, ({frames, ending}) => {
      [this.#reel, this.#from, this.#next, this.#ending, this.#loading] = [frames, from, 0, ending, false];
      this.advance(this.#owed);
    }, message => {
      this.#loading = false;
      this.#failed(message);
    });
  }
}
