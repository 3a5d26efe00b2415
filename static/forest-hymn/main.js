// The guided path: each step is kept legal as it is filled in, so the last can't be refused.

import { all, follow, on, when } from "app";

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

// The dwellers' parcels share a name, so `required` would be met by one of another dweller's.
function requireParcel(form) {
  const picked = form.querySelector("[name=parcel]:checked:enabled");
  for (const radio of all("[name=parcel]", form)) radio.setCustomValidity(picked ? "" : "Pick a parcel.");
}

// The server says what still fits.
function limitBag(form) {
  const { fits, problem } = form.querySelector("[data-fits]")?.dataset ?? {};
  for (const box of fits === undefined ? [] : all("[data-size]", form)) {
    box.disabled = !box.checked && !fits.includes(box.dataset.size);
    box.setCustomValidity(box.checked ? problem : "");
  }
}

function askAboutBag(box) {
  const form = box.closest("form");
  const chosen = (name) => form.querySelector(`[name=${name}]:checked:enabled`)?.value;
  const sizes = all("[data-size]:checked", form).map(({ dataset }) => dataset.size).join("");
  return { path: `?${new URLSearchParams({ dweller: chosen("dweller") ?? "", parcel: chosen("parcel") ?? 0, sizes })}` };
}

function keepLegal() {
  for (const form of all("#making")) {
    limitSubjects(form);
    requireParcel(form);
    limitBag(form);
  }
}

on("change", "[data-scores]", swapScores);
on("change htmx:after:settle", "#making", keepLegal);
follow("[data-packing]", askAboutBag);
on("click", "[data-flip]", (flip) => {
  const side = all("[name=token]", flip.form)[crypto.getRandomValues(new Uint8Array(1))[0] % 2];
  side.checked = true;
  changed(side);
});
when("drawn", keepLegal);
keepLegal();
