// [data-copy="id"] copies that field's text.

import { on } from "./dom.js";
import { toast } from "./notices.js";

export function startCopying() {
  on("click", "[data-copy]", (control) => {
    document.getElementById(control.dataset.copy).select();
    // Plain HTTP has no clipboard API.
    toast(document.execCommand("copy") ? "Copied." : "It is selected: copy it from the menu.");
  });
}
