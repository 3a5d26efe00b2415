// A phone that wakes shows what happened since it last looked.

import { here, on, when } from "./dom.js";
import { Kept } from "./keeping.js";

export function startMissed() {
  const bookmarks = new Kept("read");
  const box = () => document.getElementById("missed");
  let waking = false;
  // The stretch of the journal on show: { after, until }.
  let gap = null;
  let drawn = "";

  async function show() {
    const asked = gap;
    const response = await fetch(`/c/${here.campaign}/panels/missed?${new URLSearchParams(asked)}`).catch(() => null);
    const text = response?.ok ? (await response.text().catch(() => "")).trim() : "";
    if (!response || asked !== gap || !box()) return;
    if (!text) gap = null;
    // Left alone if unchanged, so that a screen reader doesn't say it again.
    if (drawn !== text) box().innerHTML = drawn = text;
  }

  when("connected", () => (waking = true));
  when("pushed", () => {
    const { latest } = document.getElementById("screen").dataset;
    if (document.hidden || !box() || !latest) return;
    const read = bookmarks.get("entry");
    if (waking && read && read !== latest) gap = { after: gap?.after ?? read, until: latest };
    waking = false;
    bookmarks.set("entry", latest);
    // Fetched again while it shows, since an entry may be undone or hidden.
    if (gap) show();
  });
  on("click", "[data-caught-up]", () => {
    gap = null;
    box().innerHTML = drawn = "";
  });
}
