// Puts the seats round the table, with the shared zones in the middle.

import { seatColour } from "./colours.js";
import { byId, fill, html, narrow } from "./dom.js";
import { symbol } from "./icons.js";
import { askName } from "./sheets.js";
import { hasStage, recentEvents, seats, table, teamOf } from "./store.js";
import { isShown, lookOf, seatBadge, zoneElement } from "./zones.js";
import { moveWords, seatName, sentence, spaced } from "./words.js";

const SMALLEST = 0.62;

function variables(list) {
  const telling = list.filter(({ value }) => value !== null && value !== false);
  const chip = ({ name, per, value, text }) =>
    html(
      "li",
      { title: table.game.variables[name].about },
      per === "team" ? `team ${spaced(name)}` : spaced(name),
      value !== true && [" ", html("b", {}, sentence(text))],
    );
  return telling.length > 0 && html("ul", { class: "variables" }, telling.map(chip));
}

const belongs = (seat) => (item) =>
  item.per && item.owner === (item.per === "team" ? teamOf(seat) : seat);

function repeatsScore({ name, per }) {
  const { scores, variables: all } = table.view;
  const seatOf = (owner) => (per === "team" ? table.game.teams[owner - 1][0] : owner);
  return (
    scores &&
    all.every((each) => each.name !== name || each.value === scores[seatOf(each.owner) - 1])
  );
}

function plate(seat) {
  const { view, picker, review } = table;
  const { bot, here } = table.room.seats[seat - 1] ?? {};
  const mine = seat === table.seat && !review;
  const lit = picker?.accepts({ seat });
  const onclick = lit ? () => picker.touch({ seat }) : mine ? askName : null;
  const notes = [
    mine && "you",
    bot,
    !bot && !here && "away",
    view.out.includes(seat) && "out",
    teamOf(seat) && `team ${teamOf(seat)}`,
  ];
  return html(
    onclick ? "button" : "div",
    {
      class: ["plate", lit && "lit"],
      onclick,
      title: mine && !lit && "Change your name",
      "data-key": `seat ${seat}`,
    },
    seatBadge(seat),
    html(
      "span",
      { class: "who" },
      html("bdi", {}, seatName(seat)),
      html("small", {}, notes.filter(Boolean).join(" · ")),
    ),
    view.winners.includes(seat) &&
      symbol("crown", {
        class: "symbol won",
        "aria-hidden": null,
        role: "img",
        "aria-label": "winner",
      }),
    view.scores &&
      html(
        "b",
        { class: "score", title: "Score" },
        html("span", { class: "unseen" }, "score "),
        view.scores[seat - 1],
      ),
  );
}

function seatElement(seat, near) {
  const { view } = table;
  // A team's zones lie by the viewer, or else by its first member.
  const keeper = (zone) => {
    const team = table.game.teams[zone.owner - 1];
    return zone.per === "player" || seat === (team.includes(bottomSeat()) ? bottomSeat() : team[0]);
  };
  const zones = view.zones.filter(belongs(seat)).filter(keeper).filter(isShown);
  const isHand = (zone) =>
    zone.name === "hand" || (!table.game.zones.hand && zone.visible === "owner");
  const said =
    !near &&
    !view.over &&
    recentEvents().findLast((event) => event.kind === "move" && event.seat === seat);
  return html(
    "section",
    {
      class: [
        "seat",
        near ? "near" : "far",
        view.to_move === seat && "moving",
        view.out.includes(seat) && "out",
      ],
      "aria-label": seatName(seat),
      "--seat": seatColour(seat),
    },
    html(
      "div",
      { class: "person" },
      plate(seat),
      variables(view.variables.filter(belongs(seat)).filter((each) => !repeatsScore(each))),
      !near && html("p", { class: "said" }, said && moveWords(said)),
    ),
    html(
      "div",
      { class: "hand" },
      zones.filter(isHand).map((zone) => zoneElement(zone, near)),
    ),
    html(
      "div",
      { class: "belongings" },
      zones.filter((zone) => !isHand(zone)).map((zone) => zoneElement(zone, near)),
    ),
  );
}

const bottomSeat = () => table.seat ?? 1;

function sharedRows() {
  const rows = new Map();
  for (const zone of table.view.zones.filter((each) => !each.per && isShown(each))) {
    const number = lookOf(zone).row ?? 1;
    rows.set(number, [...(rows.get(number) ?? []), zone]);
  }
  return [...rows]
    .sort(([one], [other]) => one - other)
    .map(([, zones]) =>
      html(
        "div",
        { class: "zones" },
        zones.map((zone) => zoneElement(zone)),
      ),
    );
}

// Cards only ever shrink during a game, since a table that breathed would be hard to follow.
export function fitLayout() {
  const felt = byId("felt");
  if (!table.barHeight) byId("bar").style.minHeight = "";
  felt.style.setProperty("--fit", table.fit);
  // Nor does a board or a field change its size with every change of the controls below it.
  if (hasStage() && !table.view.over)
    table.barHeight = Math.max(table.barHeight, byId("bar").offsetHeight);
  byId("bar").style.minHeight = table.barHeight ? `${table.barHeight}px` : "";
  const overflows = (element) => element.scrollHeight > element.clientHeight + 3;
  while (
    [felt, byId("top")].some(overflows) &&
    table.fit > SMALLEST &&
    !byId("notice").children.length
  ) {
    felt.style.setProperty("--fit", (table.fit -= 0.05));
  }
}

export function drawLayout() {
  const all = seats();
  const clockwise = [...all.slice(bottomSeat()), ...all.slice(0, bottomSeat() - 1)];
  const others = clockwise.map((seat) => seatElement(seat, false));
  const flank =
    narrow.matches || hasStage() ? 0 : others.length > 5 ? 2 : others.length > 2 ? 1 : 0;
  byId("felt").className = [
    hasStage() && "staged",
    all.length === 1 && "solo",
    all.length > 4 && "crowded",
  ]
    .filter(Boolean)
    .join(" ");
  fill(byId("left"), others.slice(0, flank).reverse());
  fill(byId("top"), others.slice(flank, others.length - flank));
  fill(byId("right"), others.slice(others.length - flank));
  fill(byId("shared"), variables(table.view.variables.filter((each) => !each.per)), sharedRows());
  fill(byId("bottom"), seatElement(bottomSeat(), true));
}
