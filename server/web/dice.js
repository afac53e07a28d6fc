// Pictures of dice.

import { make } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const PICTURED = new Set([1, 2, 3, 4, 5, 6, "raven", "hammer", "rune", "blank"]);
const MOST_SHOWN = 12;

function die(face, sides) {
  if (sides !== 6 || !PICTURED.has(face)) return make("span", "cube", String(face));
  const picture = document.createElementNS(SVG, "svg");
  picture.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#face-${face}`);
  picture.ariaHidden = "true";
  return make("span", "cube", picture);
}

/** A row of dice, which a screen reader hears as their faces. */
export function dice(faces, sides = 6) {
  const row = make("span", "cubes", ...faces.slice(0, MOST_SHOWN).map((face) => die(face, sides)));
  if (faces.length > MOST_SHOWN) row.append(`+${faces.length - MOST_SHOWN} more`);
  row.classList.toggle("many", faces.length > 3);
  row.role = "img";
  row.ariaLabel = faces.join(", ");
  return row;
}
