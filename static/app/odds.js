// Keeps each [data-odds] box showing what its form's move would do.

import { all, fieldsOf, here, on, when } from "./dom.js";
import { readForm } from "./forms.js";

// The question last asked for each box; an answer to an older one is dropped.
const oddsAsked = new WeakMap();

async function showOdds(box) {
  const form = document.getElementById(box.dataset.odds);
  if (!form) return;
  const body = JSON.stringify({ ...fieldsOf(form), ...readForm(form) });
  const question = `${document.getElementById("screen").dataset.seen} ${form.dataset.move} ${body}`;
  if (oddsAsked.get(box) === question) return;
  oddsAsked.set(box, question);
  try {
    const response = await fetch(`/c/${here.campaign}/odds/${form.dataset.move}`, { method: "POST", body });
    const html = response.ok ? await response.text() : "";
    if (oddsAsked.get(box) === question) box.innerHTML = html;
  } catch {
    oddsAsked.delete(box);
    box.replaceChildren();
  }
}

export function startOdds() {
  const showAll = () => all("[data-odds]").forEach(showOdds);
  on("input", "form", showAll);
  on("change", "form", showAll);
  for (const event of ["drawn", "cleared", "connected"]) when(event, showAll);
}
