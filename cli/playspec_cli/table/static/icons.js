// The built-in pictures, each in a square of 24 units.

import { html, own, svg } from "./dom.js";

const disc = (x, y, r, sweep = 0) =>
  `M${x - r} ${y}a${r} ${r} 0 1 ${sweep} ${2 * r} 0a${r} ${r} 0 1 ${sweep} ${-2 * r} 0Z`;
const hole = (x, y, r) => disc(x, y, r, 1);

function burst(points, outer, inner) {
  const corners = Array.from({ length: 2 * points }, (_, index) => {
    const radius = index % 2 ? inner : outer;
    const angle = (index * Math.PI) / points;
    return `${12 - radius * Math.sin(angle)} ${12 - radius * Math.cos(angle)}`;
  });
  return `M${corners.join("L")}Z`;
}

export const PAWN =
  "M12 1.5c-2.8 0-4 2.2-4 4.3c0 .7.1 1.2.3 1.6C5 8.5 1.5 9.8 1.5 11.8" +
  "c0 1.5 2.5 1.7 5 1.7C5 16.5 2.5 19 2.5 22h6.7L12 17.5L14.8 22h6.7" +
  "c0-3-2.5-5.5-4-8.5c2.5 0 5-.2 5-1.7c0-2-3.5-3.3-6.8-4.4" +
  "c.2-.4.3-.9.3-1.6c0-2.1-1.2-4.3-4-4.3Z";

const PICTURES = {
  bolt: "M14.5 1L4 14h6.5L9 23L20 9.5h-6.7Z",
  bomb: `${disc(11, 13.5, 9.5)}M17 1.5L13.5 5l6 6L23 7.5Z${hole(7, 10, 1.8)}`,
  book: "M1.5 4q5-1.5 9.7 1.5V21Q6.5 18 1.5 19.5ZM22.5 4q-5-1.5-9.7 1.5V21q4.7-3 9.7-1.5Z",
  clubs:
    `${disc(12, 6.2, 5)}${disc(6.2, 14, 5)}${disc(17.8, 14, 5)}${disc(12, 12.5, 2.5)}` +
    "M11 13Q11 20 8 23h8Q13 20 13 13Z",
  coin: `${disc(12, 12, 10.5)}${hole(12, 12, 8)}${disc(12, 12, 6.5)}`,
  crown: "M1.5 6L4 17.5h16L22.5 6L17 11L12 3L7 11ZM4 19v2.5h16V19Z",
  diamonds: "M12 1Q16 7 21 12Q16 17 12 23Q8 17 3 12Q8 7 12 1Z",
  drop: `M12 1C9 6 4 10.5 4 15a8 8 0 0 0 16 0C20 10.5 15 6 12 1Z${hole(8.7, 16, 1.6)}`,
  eye: `M.5 12Q12 27 23.5 12Q12-3 .5 12Z${hole(12, 12, 5)}${disc(12, 12, 2.8)}`,
  flag: "M3.5 1.5v21h2v-21ZM6.5 2.5V13.5H22L18 8l4-5.5Z",
  flame:
    "M12.5.5C13 5 8.5 7 8.3 11Q6.7 10 6.6 7.8C4.8 10 3.8 12.5 3.8 15a8.2 8.2 0 0 0 16.4 0" +
    "C20.2 9 17 3.5 12.5.5ZM12.3 12.5c2 1.8 3.3 3.6 3.3 5.4a3.5 3.5 0 0 1-7 0c0-2.2 2.8-3 3.7-5.4Z",
  hearts:
    "M12 22C5 16 1.5 12.5 1.5 8A5.5 5.5 0 0 1 12 6A5.5 5.5 0 0 1 22.5 8C22.5 12.5 19 16 12 22Z",
  house: "M12 2L1 12.5h3V22h6v-7h4v7h6v-9.5h3Z",
  key: `${disc(6, 12, 5.5)}${hole(5.5, 12, 2.2)}M10.5 10.5v3H16V17h2.5v-3.5H20V17h3v-6.5Z`,
  leaf: "M22 2C9 2 3 7 4.5 16.5L2 21l1.5 1C7 15.5 10 12 16 8.5C11.5 12.5 9.5 15 7.5 19C18 21 22 13 22 2Z",
  moon: "M13 1.5A10.5 10.5 0 1 0 22.3 15A8.5 8.5 0 0 1 13 1.5Z",
  scissors:
    `${disc(6, 19, 4)}${hole(6, 19, 2)}${disc(18, 19, 4)}${hole(18, 19, 2)}` +
    "M5 1Q4.5 6 9.5 11L15 17l2-1.5ZM19 1L7 15.5L9 17l5.5-6Q19.5 6 19 1Z",
  shield: "M12 1Q8 3.8 3 4v7c0 6 4 10 9 12c5-2 9-6 9-12V4Q16 3.8 12 1Z",
  spades:
    "M12 1C8 6 2 9.5 2 14.2A4.7 4.7 0 0 0 10.8 16.5Q10.5 20.5 8 23H16Q13.5 20.5 13.2 16.5" +
    "A4.7 4.7 0 0 0 22 14.2C22 9.5 16 6 12 1Z",
  star: burst(5, 12, 5),
  sun: `${burst(12, 12, 8)}${hole(12, 12, 7)}${disc(12, 12, 5.7)}`,
  sword:
    "M22.5 1.5l-5 .7L8 13.5l-2.5-2L4 13l2.5 3L1.5 21L3 22.5l5-5l3 2.5l1.5-1.5l-2-2.5L21.8 6.5Z",
};

// A built-in picture, or else the characters themselves.
export function symbol(name, attributes) {
  const path = own(PICTURES, name);
  const shared = { class: "symbol", "aria-hidden": "true", ...attributes };
  if (!path) return html("span", shared, name);
  return svg("svg", { viewBox: "0 0 24 24", ...shared }, svg("path", { d: path }));
}

export const isPicture = (name) => Boolean(own(PICTURES, name));

export const spark = () =>
  svg(
    "svg",
    { class: "spark", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: burst(9, 12, 4.5), fill: "#ff8a1f" }),
    svg("path", { d: burst(7, 7.5, 3), fill: "#ffe680" }),
  );
