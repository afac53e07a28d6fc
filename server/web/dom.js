// Everything on the page is built here from text nodes, so nothing a player types can be markup.

export const byId = (id) => document.getElementById(id);

/** An element holding these children: strings, elements, or null for nothing. */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter((child) => child !== null));
  return element;
}

/** Words for screen readers only. */
export const unseen = (text) => make("span", "unseen", text);

/**
 * Show a button for each command. A keyboard user whose button goes keeps their place: on the
 * same command if it is still offered, and otherwise on the group, one Tab before the next offer.
 */
export function offer(group, commands, send) {
  const focused = group.contains(document.activeElement) ? document.activeElement : null;
  const buttons = commands.map((command) => {
    const kept = [...group.children].find((button) => button.textContent === command);
    if (kept) return kept;
    const button = make("button", "", command);
    button.type = "button";
    button.addEventListener("click", () => send(command));
    return button;
  });
  group.replaceChildren(...buttons);
  group.tabIndex = -1;
  if (focused) (buttons.includes(focused) ? focused : group).focus({ preventScroll: true });
}

export const figure = (number) => number.toLocaleString("en-GB");

export const counted = (number, thing) => `${figure(number)} ${thing}${number === 1 ? "" : "s"}`;
