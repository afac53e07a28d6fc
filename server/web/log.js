// The game's text.

import { byId, make } from "./dom.js";

const LINES_KEPT = 2000;
const NEAR_THE_END_PX = 40;

export class Log {
  #element = byId("log");
  #following = true;

  /** `suggest` is given a command that the reader has clicked on. */
  constructor(suggest) {
    const log = this.#element;
    let lastTop = 0;
    log.addEventListener("scroll", () => {
      const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END_PX;
      // Only scrolling up stops the following: the end also moves away when the log shrinks.
      if (atEnd || log.scrollTop < lastTop) this.#following = atEnd;
      lastTop = log.scrollTop;
    });
    log.addEventListener("click", ({ target }) => {
      if (target.matches(".typed")) suggest(target.textContent.slice(1, -1));
    });
    new ResizeObserver(() => this.#follow()).observe(log);
  }

  show(lines) {
    this.#add(lines.map(paragraph));
  }

  /** What the player sent. They know it already, so a screen reader is not told. */
  echo(text) {
    const line = make("p", "echo", text);
    line.ariaHidden = "true";
    this.#following = true;
    this.#add([line]);
  }

  /** Scroll by that many screens. */
  page(screens) {
    this.#element.scrollBy(0, screens * 0.9 * this.#element.clientHeight);
  }

  #add(paragraphs) {
    const log = this.#element;
    log.append(...paragraphs);
    for (let extra = log.childElementCount - LINES_KEPT; extra > 0; extra--) log.firstChild.remove();
    this.#follow();
  }

  #follow() {
    if (this.#following) this.#element.scrollTop = this.#element.scrollHeight;
  }
}

function paragraph({ kind, spans }) {
  const line = make("p", kind, ...spans.map(([mark, words]) => (mark ? make("span", mark, words) : words)));
  if (kind === "art") line.ariaHidden = "true";
  if (kind === "spoken") line.classList.add("unseen");
  return line;
}
