// A prompt for this player may open above the part of the sheet that they are reading.

import { all, when } from "../app.js";

const beckoned = new Set();

function beckon() {
  const fresh = all(".sheet [data-beckons]").filter((control) => !beckoned.has(control.dataset.beckons));
  for (const control of fresh) beckoned.add(control.dataset.beckons);
  const typing = document.activeElement.matches("textarea, input:not([type=checkbox], [type=radio])");
  if (!typing) fresh[0]?.closest(".prompt").scrollIntoView({ block: "nearest" });
}

when("drawn", beckon);
