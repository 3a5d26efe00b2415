// The drawer: a panel over the page, fetched when [data-panel] is tapped and kept current after that.

import { UNREACHABLE } from "./api.js";
import { emit, here, on, when } from "./dom.js";
import { morph } from "./morph.js";
import { toast } from "./notices.js";
import { sparePanel } from "./spares.js";

// The panels opened one from another; the last is on show.
let trail = [];
let lastFetch = 0;
const drawer = () => document.getElementById("drawer");

async function fetchPanel(panel) {
  const mine = ++lastFetch;
  const response = await fetch(`/c/${here.campaign}/panels/${panel}`, { headers: { Accept: "application/json" } });
  const text = await response.text();
  return mine === lastFetch ? { ok: response.ok, text } : null;
}

let opening = false;
// A push came while a panel was on its way, so that panel may be out of date.
let overtaken = false;

async function showTrail(panels) {
  opening = true;
  const fetched = await fetchPanel(panels.at(-1)).catch(() => sparePanel(panels.at(-1)) ?? { ok: false, text: "" });
  if (!fetched) return;
  opening = false;
  if (!fetched.ok) return toast(fetched.text.startsWith("{") ? JSON.parse(fetched.text).detail : UNREACHABLE);
  trail = panels;
  const content = document.getElementById("panel");
  drawer().querySelector("[data-back]").hidden = trail.length < 2;
  await morph(content, fetched.text, "innerHTML");
  if (!drawer().open) drawer().showModal();
  content.scrollTop = 0;
  (content.querySelector("[autofocus]") ?? content).focus();
  emit("drawer");
  if (overtaken) refreshPanel();
}

export const shownPanel = () => trail.at(-1);

export const openPanel = (panel) => showTrail([...trail, panel]);

// A panel still on its way mustn't open a drawer that has been shut.
function forgetFetch() {
  lastFetch++;
  opening = false;
}

function shutDrawer() {
  forgetFetch();
  drawer().close();
}

// Goes back one panel, or shuts the drawer on the first.
export function closeDrawer() {
  if (drawer().open && trail.length > 1) showTrail(trail.slice(0, -1));
  else drawer().close();
}

async function refreshPanel() {
  overtaken = opening;
  if (!drawer().open || opening) return;
  const fetched = await fetchPanel(trail.at(-1)).catch(() => null);
  if (!fetched || !drawer().open) return;
  if (fetched.ok) await morph(document.getElementById("panel"), fetched.text, "innerMorph");
  else closeDrawer();
}

export function startDrawer() {
  on("click", "[data-panel]", ({ dataset }) =>
    showTrail([...trail.slice(0, "instead" in dataset ? -1 : undefined), dataset.panel]),
  );
  on("click", "[data-back]", closeDrawer);
  on("click", "[data-shut]", shutDrawer);
  // A drag that selects text may end outside, so it is the press that counts.
  drawer().addEventListener("mousedown", (event) => event.target === drawer() && shutDrawer());
  drawer().addEventListener("cancel", forgetFetch);
  drawer().addEventListener("close", () => {
    if (drawer().open) return;
    trail = [];
    document.getElementById("panel").replaceChildren();
    emit("drawer");
  });
  when("pushed", refreshPanel);
}
