// Something that waits for this player may open above the part of the sheet that they are reading.

import { all, when } from "./dom.js";

export function startBeckoning() {
  const waiting = () => all("main.sheet [data-mine]");
  // A form's `id` property may be one of its fields.
  const idsOf = (elements) => elements.map((each) => each.getAttribute("id"));
  let known = idsOf(waiting());
  when("drawn", () => {
    const fresh = waiting().find((each) => !known.includes(each.getAttribute("id")));
    known = idsOf(waiting());
    const typing = document.activeElement.matches("textarea, input:not([type=checkbox], [type=radio])");
    if (fresh && !typing) fresh.scrollIntoView({ block: fresh.getBoundingClientRect().top < 0 ? "start" : "nearest" });
  });
}
