// The guided path: each step is kept legal as it is filled in, so the last can't be refused.

import { all, on, when } from "app";

const changed = (control) => control.dispatchEvent(new Event("change", { bubbles: true }));
const ticked = (root) => all("input:checked:enabled", root);

// Placing a score that another row holds swaps the two.
function swapScores(group, event) {
  const wanted = group.dataset.scores.split(" ");
  const others = ticked(group).filter((radio) => radio !== event.target);
  wanted.splice(wanted.indexOf(event.target.value), 1);
  const displaced = others.filter((radio) => !(wanted.includes(radio.value) && wanted.splice(wanted.indexOf(radio.value), 1)));
  for (const radio of displaced) {
    const swapped = group.querySelector(`[name="${radio.name}"][value="${wanted.pop()}"]`);
    swapped.checked = true;
    changed(swapped);
  }
}

function limitSubjects(form) {
  const groups = all("[data-pick]", form);
  for (const group of groups) {
    const left = Number(group.dataset.pick) - all(":checked", group).length;
    const elsewhere = groups.filter((other) => other !== group).flatMap((other) => all(":checked", other));
    for (const box of all("input", group)) {
      box.disabled = !box.checked && (left === 0 || elsewhere.some((other) => other.value === box.value));
      box.setCustomValidity(left && !box.disabled ? `Pick ${left} more.` : "");
    }
    group.querySelector("output").value = left ? `${left} more to pick` : "all picked";
  }
}

function limitBag(form) {
  const bag = form.querySelector("[data-bag]");
  const keepsakes = Number(form.querySelector("[name=parcel]:checked:enabled")?.dataset.keepsakes ?? 0);
  const packed = all(":checked", bag).map((box) => box.dataset.size);
  const free = Number(bag.dataset.bag) - keepsakes - packed.reduce((sum, size) => sum + (Number(size) || 0), 0);
  for (const box of all("input", bag)) {
    const fits = box.dataset.size === "L" ? !packed.includes("L") : Number(box.dataset.size) <= free;
    box.disabled = !box.checked && !fits;
    box.setCustomValidity(free < 0 && box.checked ? "Your keepsakes need room too. Take something out." : "");
  }
  const held = keepsakes ? `; keepsakes take ${keepsakes}` : "";
  bag.querySelector("output").value = free < 0 ? `${-free} too many${held}` : `${free} of ${bag.dataset.bag} slots free${held}`;
}

function keepLegal() {
  for (const form of all("#making")) {
    limitSubjects(form);
    limitBag(form);
  }
}

on("change", "[data-scores]", swapScores);
on("change", "#making", keepLegal);
on("click", "[data-flip]", (flip) => {
  const side = all("[name=token]", flip.form)[crypto.getRandomValues(new Uint8Array(1))[0] % 2];
  side.checked = true;
  changed(side);
});
when("drawn", keepLegal);
keepLegal();
