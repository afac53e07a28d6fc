// The road from Therenborough to Shard, with the player and any racers on it.

import { byId, make, unseen } from "./dom.js";
import { token } from "./table.js";

const MOST_TOKENS = 3;

export class Route {
  #names = null;
  #here = null;
  #game = null;

  /** The index of the station where the player stands, or null. */
  standAt(station) {
    this.#here = station;
    this.#draw();
  }

  race(state) {
    this.#game = state?.stands ? state : null;
    this.#draw();
  }

  async #draw() {
    byId("route").hidden = this.#here === null && this.#game === null;
    byId("route").classList.toggle("racing", this.#game !== null);
    if (byId("route").hidden) return;
    this.#names ??= await (await fetch("stations.json")).json();
    byId("stations").replaceChildren(...this.#names.map((name, index) => this.#station(name, index)));
  }

  #station(name, index) {
    const item = make("li", "", make("span", "place", name), this.#racers(index));
    item.title = name;
    if (index === this.#here) item.ariaCurrent = "location";
    return item;
  }

  #racers(index) {
    const { players = [], stands } = this.#game ?? {};
    const names = players.filter((name) => stands[name] === index);
    if (!names.length) return null;
    const shown = names.slice(0, names.length > MOST_TOKENS ? MOST_TOKENS - 1 : MOST_TOKENS);
    const more = names.length - shown.length;
    const tokens = shown.map((name) => token(name, players.indexOf(name)));
    return make("span", "racers", ...tokens, more ? `+${more}` : null, unseen(`: ${names.join(", ")}`));
  }
}
