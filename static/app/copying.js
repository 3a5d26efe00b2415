// Taking text away: [data-copy="id"] copies that field, and [data-print] prints the page.

import { on } from "./dom.js";
import { toast } from "./notices.js";

export function startCopying() {
  on("click", "[data-print]", () => print());
  on("click", "[data-copy]", (control) => {
    document.getElementById(control.dataset.copy).select();
    // Plain HTTP has no clipboard API.
    toast(document.execCommand("copy") ? "Copied." : "It is selected: copy it from the menu.");
  });
}
