// The guided path: suggestions fill the next empty field, and no name is given twice.

import { all, on, when } from "app";

const same = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();

function suggest(button) {
  const fields = all("input", button.closest("[data-naming]"));
  const chosen = fields.find((field) => same(field.value, button.textContent));
  const field = chosen ?? fields.find((each) => !each.value.trim()) ?? fields.at(-1);
  field.value = chosen ? "" : button.textContent;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function keepLegal() {
  for (const group of all("[data-naming]")) {
    const fields = all("input", group);
    fields.forEach((field, at) => {
      const twice = field.value && fields.slice(0, at).some((other) => same(other.value, field.value));
      field.setCustomValidity(twice ? "You have named that already." : "");
    });
    for (const button of all("[data-suggest]", group)) {
      button.setAttribute("aria-pressed", fields.some((field) => same(field.value, button.textContent)));
    }
  }
  for (const kit of all("#kit")) {
    kit.querySelector("output").value = `Load ${all(":checked", kit).reduce((sum, box) => sum + Number(box.dataset.load), 0)}`;
  }
}

on("click", "[data-suggest]", suggest);
on("input", "#making", keepLegal);
when("drawn", keepLegal);
keepLegal();
