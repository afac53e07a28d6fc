// Joins the connection to the log, the command line and the panels.

import { Connection } from "./connection.js";
import { byId, counted, figure, offer } from "./dom.js";
import { Log } from "./log.js";
import { Prompt } from "./prompt.js";
import { Route } from "./route.js";
import { Table } from "./table.js";

const COMPASS = {
  n: "north", ne: "northeast", e: "east", se: "southeast",
  s: "south", sw: "southwest", w: "west", nw: "northwest",
  u: "up", d: "down",
};

const log = new Log((command) => prompt.suggest(command));
const prompt = new Prompt((line) => connection.send(line), log);
const table = new Table();
const route = new Route();
const send = (line) => prompt.send(line);

function setInCharacter(inCharacter) {
  prompt.inCharacter = inCharacter;
  byId("door").hidden = inCharacter;
  for (const id of ["purse", "table", "room"]) byId(id).hidden = !inCharacter;
  if (!inCharacter) {
    showGame(null);
    route.standAt(null);
  }
}

function showGame(state) {
  table.show(state);
  route.race(state);
  offer(byId("choices"), state?.choices ?? [], send);
}

const PACKAGES = {
  "Client.Resume": ({ token }) => setInCharacter(token !== null),
  "Char.Vitals"({ coins, held }) {
    byId("coins").textContent = counted(coins, "coin");
    byId("held").textContent = held ? `${figure(held)} in play` : "";
  },
  "Room.Info"({ name, area, exits, station }) {
    byId("room-name").textContent = name;
    byId("room-area").textContent = area;
    offer(byId("exits"), Object.keys(exits).map((exit) => COMPASS[exit] ?? exit), send);
    route.standAt(station);
  },
  "Dice.Roll": (roll) => table.roll(roll),
  "Game.State": (state) => showGame(state.gone ? null : state),
};

const MESSAGES = {
  lines: ({ lines }) => log.show(lines),
  data: (message) => PACKAGES[message.package]?.(message.body),
  ready: ({ question, secret }) => prompt.ask(question, secret),
  colour: ({ on }) => byId("log").classList.toggle("plain", !on),
};

function showLink(news) {
  document.body.classList.toggle("offline", news !== "");
  if (byId("link-text").textContent !== news) byId("link-text").textContent = news;
}

const connection = new Connection({
  opened(resuming) {
    showLink("");
    setInCharacter(resuming);
    showGame(null); // If the game is still on, the server says so again.
  },
  received: (message) => MESSAGES[message.type]?.(message),
  closed(retrying) {
    showLink(retrying ? "The connection dropped. Trying again..." : "You are disconnected.");
    prompt.ask("", false);
  },
});

byId("reconnect").addEventListener("click", () => {
  connection.open();
  prompt.focus();
});

byId("door").addEventListener("submit", (event) => {
  event.preventDefault();
  const { username, password } = event.target.elements;
  if (!send(`${event.submitter.value} ${username.value.trim()} ${password.value}`)) return;
  password.value = "";
  prompt.focus();
});

byId("fold").addEventListener("click", ({ target }) => {
  target.ariaExpanded = String(!document.body.classList.toggle("folded"));
});

connection.open();
