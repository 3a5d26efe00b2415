// One tap hides every .secret, for a tablet that lies face up.

import { all, on, when } from "./dom.js";
import { Kept } from "./keeping.js";

export function startVeil() {
  const kept = new Kept("veil");
  const show = () => {
    const veiled = kept.get("down") ?? false;
    document.documentElement.toggleAttribute("data-unveiled", !veiled);
    for (const toggle of all("[data-veil]")) toggle.setAttribute("aria-pressed", veiled);
  };
  on("click", "[data-veil]", () => {
    kept.set("down", !kept.get("down"));
    show();
  });
  when("drawn", show);
}
