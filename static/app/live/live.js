// What others do comes down a socket, as patches to the lines of the page. Without one, the page polls.

import { byId, emit, here, served } from "../page/dom.js";
import { toast, worry } from "../page/notices.js";
import { forgetSheet } from "./offline.js";
import { extension } from "../page/requests.js";
import { seenOf, show } from "../page/screen.js";

// The server speaks every four seconds.
const SILENCE = 6000;
// The seat or the thing shown is gone, or the server has been upgraded. Its own page says which.
const GONE = [401, 403, 404, 410];
// A push sets out with its move's answer, so it is never far behind.
const PUSH_PATIENCE = 1000;
let socket, onPush, heldAt, heardAt = 0, inTouch = false;
// The last drawing heard. The server is told which it is, and draws nothing while it still holds.
let held = served;

export async function heard(screen, at) {
  [held, heldAt] = [screen, at];
  await show("screen", screen, at);
  for (const kind of ["offline", "behind"]) worry(kind, "screen", false);
  if (!inTouch) emit("connected");
  inTouch = true;
  emit("heard", screen);
  onPush?.();
}

// Whether the socket can be trusted to bring the next drawing.
export const isLive = () => Date.now() - heardAt < SILENCE && socket.address === here.live && !socket.asleep;

// Resolves with the drawing of that name, or a later one, once the socket has brought it; or with nothing.
export async function pushed(name, at) {
  const arrived = () => held && (seenOf(held).split("_")[0] === name || heldAt > at);
  for (const until = Date.now() + PUSH_PATIENCE; !arrived() && Date.now() < until; ) {
    await new Promise((wake) => ((onPush = wake), setTimeout(wake, until - Date.now())));
  }
  if (arrived()) return held;
  // Until it speaks again, moves bring their own drawings and the page polls.
  heardAt = Math.min(heardAt, 0);
  worry("behind", "screen", true);
}

async function startAfresh(status) {
  await forgetSheet(status !== 404);
  location.reload();
}

function loseTouch(kind) {
  worry(kind, "screen", true);
  inTouch = false;
}

const unpacked = (data) =>
  typeof data === "string" ? data : new Response(data.stream().pipeThrough(new DecompressionStream("gzip"))).text();

// A TV has nobody to call back, and may be captured while it is hidden.
const isOutOfSight = () => document.hidden && here.live.startsWith("/c/");

// The socket then brings only what would call the player back. A page that returns opens another.
function fallAsleep() {
  if (!isOutOfSight() || socket.readyState !== WebSocket.OPEN || socket.asleep) return;
  socket.asleep = true;
  socket.send("hidden");
}

function connect() {
  // Closing one that is still connecting has wedged Safari.
  if (socket?.readyState === WebSocket.CONNECTING) return;
  socket?.close();
  const [address, asleep] = [here.live, isOutOfSight()];
  const more = (window.DecompressionStream ? "&gzip" : "") + (held && `&seen=${seenOf(held)}`) + (asleep ? "&hidden" : "");
  const own = (socket = Object.assign(new WebSocket(location.origin.replace("http", "ws") + address + more), { address, asleep }));
  let lines = held.split("\n"), reading;
  const read = async (data) => {
    const { patch, summons, at } = JSON.parse(await unpacked(data));
    if (summons && own === socket && document.hidden) emit("summoned", summons);
    if (own.asleep) return;
    if (address !== here.live) return own === socket && connect();
    lines = patch?.flatMap((step) => (typeof step === "string" ? step : lines.slice(step[0], step[0] + step[1]))) ?? lines;
    heardAt = Date.now();
    await heard(lines.join("\n"), at);
  };
  // Unpacking takes a moment, and patches must be applied in order.
  own.onmessage = ({ data }) => (reading = Promise.resolve(reading).then(() => read(data)));
  own.onopen = fallAsleep;
  own.onclose = ({ code, reason }) => {
    if (own !== socket) return;
    if (GONE.includes(code - 4000)) return startAfresh(code - 4000);
    if (code === 4429 && heardAt >= 0) toast(reason);
    if (heardAt > 0) catchUp();
    heardAt = code === 4429 ? -1 : 0;
  };
}

// A socket that slept through a phone's nap may look open and be dead.
export function catchUp() {
  heardAt = 0;
  loseTouch("behind");
  emit("poll");
}

// Takes a drawing of this page at another query. The socket follows when it next speaks, so typing a search opens none.
export async function turnTo(query, screen, at) {
  const address = `${here.screen.split("?")[0]}?${query}`;
  here.live = `/c/${here.campaign}/live/${address}&edition=${here.edition}`;
  here.screen = address;
  held = "";
  if (!screen) return;
  const overtaken = byId("screen").drawnAt > at;
  Object.assign(byId("screen"), { drawnAt: 0 }).dataset.seen = "elsewhere";
  await heard(screen, at);
  if (overtaken) catchUp();
}

extension("#poll", {
  config_request({ request }) {
    if (Date.now() - heardAt < SILENCE) return false;
    // A tab behind a voice call doesn't poll, but must still hear that it is wanted.
    if (document.hidden) return socket.readyState === WebSocket.CLOSED && heardAt >= 0 && connect(), false;
    if (heardAt > 0) loseTouch("behind");
    heardAt = Math.min(heardAt, 0);
    request.action = location.pathname + location.search;
    request.address = here.screen;
    request.headers["Picnic-Edition"] = here.edition;
    if ((request.held = held)) request.headers["Picnic-Seen"] = seenOf(held);
    connect();
  },
  after_request({ request, response, text }) {
    if (request.address !== here.screen) return false;
    if (GONE.includes(response.status)) startAfresh(response.status);
    else if (response.headers.has("Picnic-At")) heard(text || request.held, Number(response.headers.get("Picnic-At")));
    else loseTouch("offline");
    return false;
  },
  error: () => void (Date.now() - heardAt > SILENCE && loseTouch("offline")),
});

if (here.live) {
  for (const type of ["visibilitychange", "resume", "online", "offline"]) addEventListener(type, catchUp, true);
  document.addEventListener("visibilitychange", fallAsleep);
  addEventListener("pageshow", (event) => event.persisted && catchUp());
  // Slower than the outbox retries, so a tab that is still open has sent its own by then.
  setInterval(() => inTouch && !document.hidden && emit("adopting"), 2500);
  connect();
}
