// The engine's names and sentences, as people at a table would say them.

import { own } from "./dom.js";
import { table } from "./store.js";

const SUIT_SIGNS = { clubs: "♣", diamonds: "♦", hearts: "♥", spades: "♠" };
const COURT = { J: "jack", Q: "queen", K: "king", A: "ace" };
// Without it, phones draw a suit as an emoji.
const AS_TEXT = "\uFE0E";

export const spaced = (name) => String(name).replaceAll("_", " ");

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const heading = (name) => capital(spaced(name));

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

export function seatName(seat) {
  const { name, bot } = table.room.seats[seat - 1] ?? {};
  return name || `${bot ? "Bot" : "Seat"} ${seat}`;
}

export function rankName(rank) {
  return Object.keys(table.game.ranks).find((key) => table.game.ranks[key] === +rank) ?? `${rank}`;
}

export function suitOf(name) {
  const card = own(table.game.cards, name);
  return card?.kind === "standard" && own(SUIT_SIGNS, card.properties.suit) && card.properties.suit;
}

function shortName(name) {
  const suit = suitOf(name);
  if (!suit) return spaced(name);
  return rankName(table.game.cards[name].properties.rank) + SUIT_SIGNS[suit] + AS_TEXT;
}

export function spokenName(name) {
  if (!suitOf(name)) return spaced(name);
  const rank = rankName(table.game.cards[name].properties.rank);
  return `${COURT[rank] ?? rank} of ${suitOf(name)}`;
}

export function sentence(text) {
  return text
    .replace(/\b(?:10|[2-9JQKA])[CDHS]\b/g, shortName)
    .replace(/(?<=\p{L})_(?=[\p{L}\d])/gu, " ")
    .replace(/\bseat (\d+)/gi, (all, seat) => (table.room.seats[seat - 1] ? seatName(seat) : all));
}

// A move's text, with names for its seats, and words for its unseen cards.
export function moveWords({ action, move }) {
  const words = move
    .split(" ")
    .slice(1)
    .map((word, index) => {
      const { name, type } = table.game.actions[action].arguments[index] ?? {};
      if (type === "seat" && +word) return ` seat ${word}`;
      if (type === "zone" && +word) return `, ${name} ${word}`;
      if (word === "?") return " a card";
      return ` ${/^[?,]+$/.test(word) ? counted(word.split(",").length, "card") : word.replace(/@[^,]*/g, "")}`;
    });
  return sentence(action + words.join(""));
}

export const eventWords = (event) =>
  event.kind === "move"
    ? `${event.seat === table.seat && !table.review ? "You" : seatName(event.seat)}: ${moveWords(event)}`
    : sentence(event.text);

export function optionName(argument, word) {
  if (argument.many) {
    const one = { ...argument, many: false };
    return word === "-"
      ? "Nothing"
      : word
          .split(",")
          .map((part) => optionName(one, part))
          .join(" ");
  }
  if (word === "none") return "None";
  switch (argument.type) {
    case "seat":
      return seatName(word);
    case "team":
      return `Team ${word}`;
    case "rank":
      return rankName(word);
    case "flag":
      return word === "true" ? "Yes" : "No";
    case "zone":
      return heading(own(argument.places, word) ?? word);
    case "card":
      return capital(shortName(word.split("@")[0]));
    default:
      return own(SUIT_SIGNS, word)
        ? `${SUIT_SIGNS[word]}${AS_TEXT} ${capital(word)}`
        : heading(word);
  }
}
