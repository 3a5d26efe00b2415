// Brings into view whatever has just started waiting for this player: a test, a call, a new phase.

const calling = () => [...document.querySelectorAll("[data-calls-me]")];
let known = new Set(calling().map((each) => each.getAttribute("id")));

document.addEventListener("picnic:drawn", () => {
  const fresh = calling().find((each) => !known.has(each.getAttribute("id")));
  known = new Set(calling().map((each) => each.getAttribute("id")));
  // Someone in the middle of a sentence keeps their place.
  const typing = document.activeElement.matches("textarea, input:not([type=radio], [type=checkbox])");
  if (fresh && !typing) scrollTo(0, 0);
});
