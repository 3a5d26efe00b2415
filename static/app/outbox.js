// Sheet edits wait here, on the device, until the server has them. They go in order, and count once.

import { post, worthRetrying } from "./api.js";
import { button, element, emit, randomKey, when } from "./dom.js";
import { Kept } from "./keeping.js";
import { pin, unpin, worry } from "./notices.js";

let outbox, turnedBack, flushing, retryTimer, waitingNews;
let lastStamp = 0;
// Taps whose sender is still waiting to hear, by the edit's id.
const listeners = new Map();

// Resolves with the answer, or with null once the edit is known to be held up.
export function enqueue(edit) {
  lastStamp = Math.max(Date.now(), lastStamp + 1);
  const id = `${lastStamp}-${randomKey()}`;
  outbox.set(id, edit);
  const heard = new Promise((resolve) => listeners.set(id, resolve));
  flush();
  return heard;
}

export const isQueued = (tag) => [...outbox.values()].some((edit) => edit.tag === tag);

// Resolves once everything is sent, or held up.
export function flush() {
  flushing ??= Promise.resolve().then(sendAll);
  return flushing;
}

async function sendAll() {
  clearTimeout(retryTimer);
  worry("saving", "outbox", outbox.size > 0);
  let heldUp = null;
  for (const [id, edit] of outbox) {
    const answer = await post(edit.move, edit.fields, id);
    // With no seat (401) the edits wait too: a player who is let back in gets the same seat.
    if (worthRetrying(answer) || answer.status === 401) {
      heldUp = answer;
      break;
    }
    emit("settled", { edit, answer });
    if (!answer.ok && !edit.tag && !listeners.has(id)) keepRefused(id, { ...edit, reason: answer.detail });
    outbox.delete(id);
    listeners.get(id)?.(answer);
    listeners.delete(id);
    emit("sent", edit);
  }
  flushing = null;
  worry("saving", "outbox", false);
  worry("unsaved", "outbox", Boolean(heldUp));
  if (!heldUp) {
    waitingNews = null;
    return unpin("waiting");
  }
  for (const resolve of listeners.values()) resolve(null);
  listeners.clear();
  const news = `${heldUp.detail} Kept on this device to send later: ${waitingEdits()}.`;
  // Pinned again, the same news would be read aloud at every try.
  if (news !== waitingNews) pin("waiting", element("p", {}, element("b", {}, "Not saved yet. "), news));
  waitingNews = news;
  retryTimer = setTimeout(flush, 2000);
}

function waitingEdits() {
  const counts = new Map();
  for (const { label, fields } of outbox.values()) {
    const words = fields.name ? `${label} (${fields.name})` : label;
    counts.set(words, (counts.get(words) ?? 0) + 1);
  }
  return [...counts].map(([words, count]) => (count > 1 ? `${words} (${count} times)` : words)).join("; ");
}

function keepRefused(id, edit) {
  turnedBack.set(id, edit);
  const typed = ["name", "notes", "text"].map((field) => edit.fields[field]).filter(Boolean);
  const dismiss = () => {
    turnedBack.delete(id);
    unpin(id);
  };
  pin(
    id,
    element("p", {}, element("b", {}, `Not saved: ${edit.label}. `), edit.reason),
    ...typed.map((text) => element("blockquote", {}, text)),
    button("Dismiss", dismiss),
  );
}

export function startOutbox() {
  outbox = new Kept("outbox");
  turnedBack = new Kept("refused");
  for (const [id, edit] of [...turnedBack]) keepRefused(id, edit);
  when("connected", flush);
  flush();
}
