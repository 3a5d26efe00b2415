// When a tablet is passed round, or taken back, no page that was drawn for its other seat may stay: in any tab, or behind Back.

import { byId, here, when } from "./dom.js";
import { store } from "./keeping.js";

const KEY = "picnic:passed";
const lastLoan = () => store((storage) => storage.getItem(KEY));

function leave() {
  document.body.hidden = true;
  location.replace(`/c/${here.campaign}`);
}

if (here.live?.startsWith("/c/")) {
  if ("passed" in byId("screen").dataset) store((storage) => storage.setItem(KEY, here.seat));
  const known = lastLoan();
  for (const type of ["storage", "pageshow"]) addEventListener(type, () => lastLoan() !== known && leave());
  when("drawn", () => byId("screen").dataset.for !== here.seat && leave());
}
