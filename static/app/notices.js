// What the page tells its reader: a refusal, whether all is saved, and what still needs a decision.

import { element, when } from "./dom.js";

const worries = new Set();
const WORRY_WORDS = [
  ["unsaved", "Not saved yet"],
  ["offline", "Offline"],
  ["saving", "Saving…"],
];
let toastTimer;

// A modal dialog makes the rest of the page inert, so notices move into it.
function lift() {
  const notices = document.getElementById("notices");
  const top = document.querySelector("#drawer[open]") ?? document.body;
  if (notices.parentNode !== top) top.append(notices);
}

export function toast(text) {
  const box = document.getElementById("toast");
  box.replaceChildren(...(text ? [element("p", { click: () => toast("") }, text)] : []));
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(() => toast(""), 9000);
}

// `cause` tells apart the parts of the page that share one worry.
export function worry(kind, cause, present) {
  worries[present ? "add" : "delete"](`${kind} ${cause}`);
  const kinds = new Set([...worries].map((each) => each.split(" ")[0]));
  const [state, words] = WORRY_WORDS.find(([each]) => kinds.has(each)) ?? ["saved", "Saved"];
  const status = document.getElementById("status");
  if (!status) return;
  status.dataset.state = state;
  status.textContent = state === "unsaved" && kinds.has("offline") ? `Offline · ${words}` : words;
}

export function pin(key, ...content) {
  unpin(key);
  const card = element("div", { class: "notice" }, ...content);
  card.dataset.key = key;
  document.getElementById("tray").append(card);
}

export function unpin(key) {
  [...document.getElementById("tray").children].find((card) => card.dataset.key === key)?.remove();
}

export function startNotices() {
  let announced = document.getElementById("screen")?.dataset.latest;
  when("drawer", lift);
  when("drawn", () => {
    const { latest, latestText } = document.getElementById("screen")?.dataset ?? {};
    if (latest === announced) return;
    announced = latest;
    document.getElementById("announcer").textContent = latestText;
  });
}
