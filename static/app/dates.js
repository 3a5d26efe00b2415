// The server knows only UTC, where an evening's play may fall on the next day.

import { all, when } from "./dom.js";

export function startDates() {
  when("drawn", () => {
    for (const time of all("time[datetime]")) {
      time.textContent = new Date(time.dateTime).toLocaleDateString(undefined, { dateStyle: "medium" });
    }
  });
}
