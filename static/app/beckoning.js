// A prompt for this player may open above the part of the sheet that they are reading.

import { all, when } from "./dom.js";

export function startBeckoning() {
  const beckoned = new Set();
  when("drawn", () => {
    const fresh = all("main.sheet [data-mine]").filter((prompt) => !beckoned.has(prompt.id));
    for (const prompt of fresh) beckoned.add(prompt.id);
    const typing = document.activeElement.matches("textarea, input:not([type=checkbox], [type=radio])");
    if (!typing) fresh[0]?.scrollIntoView({ block: "nearest" });
  });
}
