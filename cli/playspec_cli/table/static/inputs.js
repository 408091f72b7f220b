import { clamp, html } from "./dom.js";
import { heading } from "./words.js";

// A slider and a box that show the same whole number. `set(value)` moves both from outside.
export function numberField({ name, least, most }, value, changed, entered) {
  const input = (type) =>
    html("input", {
      type,
      min: least,
      max: most,
      step: 1,
      value,
      "aria-label": heading(name),
      "data-key": `${type} ${name}`,
      tabindex: type === "range" ? -1 : null,
      oninput: ({ target }) => {
        if (target.value === "") return;
        const number = clamp(Math.round(target.value), least, most);
        (target === slider ? box : slider).value = number;
        changed(number);
      },
      onchange: () => (box.value = slider.value),
      onkeydown: ({ key }) => key === "Enter" && entered(),
    });
  const [slider, box] = [input("range"), input("number")];
  const field = html(
    "span",
    { class: "number" },
    html("span", { "aria-hidden": "true" }, heading(name)),
    slider,
    box,
  );
  field.set = (number) => {
    slider.value = number;
    if (box !== document.activeElement) box.value = number;
  };
  return field;
}
