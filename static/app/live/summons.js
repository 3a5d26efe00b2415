// A called roll or a whisper marks the tab's title and, where this device has asked for it, chimes.

import { all, byId, here, on, when } from "../page/dom.js";
import { Kept } from "../sending/keeping.js";

const wishes = new Kept("chime");
const title = document.title;
const idsOf = (kind) => byId("summons").dataset[kind].split(" ").filter(Boolean);
let known, called = [], whispered = [], sound;

// A browser lets a page make sound only once it has been touched.
function warmUp() {
  if (wishes.get("on") && window.AudioContext) (sound ??= new AudioContext()).resume().catch(() => {});
}

function chime() {
  // A note that couldn't be played now would sound at the next touch.
  if (sound?.state !== "running") return;
  [784, 1175].forEach((frequency, at) => {
    const [note, fade, start] = [new OscillatorNode(sound, { frequency }), new GainNode(sound), sound.currentTime + at * 0.14];
    fade.gain.setValueAtTime(0.2, start);
    fade.gain.exponentialRampToValueAtTime(0.001, start + 0.9);
    note.connect(fade).connect(sound.destination);
    note.start(start);
    note.stop(start + 0.9);
  });
}

function markTitle() {
  document.title = (called.length ? "● Your turn · " : whispered.length ? "● A whisper · " : "") + title;
}

function listen() {
  const [asked, whispers] = [idsOf("asked"), idsOf("whispers")];
  known ??= new Set([...asked, ...whispers]);
  const fresh = (ids) => ids.filter((id) => !known.has(id));
  // Nobody needs calling to what their own tap brought about.
  const [calls, words] = ["ownDoing" in byId("summons").dataset ? [] : fresh(asked), fresh(whispers)];
  called = [...called, ...calls].filter((id) => asked.includes(id));
  whispered = [...whispered, ...words].filter((id) => whispers.includes(id));
  known = new Set([...asked, ...whispers]);
  if (calls.length + words.length && wishes.get("on")) chime();
  markTitle();
  for (const tick of all("[name=chime]")) tick.checked = Boolean(wishes.get("on"));
}

function attend() {
  warmUp();
  whispered = [];
  markTitle();
}

if (here.live?.startsWith("/c/")) {
  when("drawn", listen);
  when("summoned", (summons) => {
    byId("summons").outerHTML = summons;
    listen();
  });
  for (const type of ["click", "keydown"]) addEventListener(type, attend, true);
  addEventListener("focus", attend);
  on("input", "[name=chime]", ({ checked }) => {
    wishes.set("on", checked);
    warmUp();
    if (checked) sound?.resume().then(chime);
  });
}
