// The push-only socket. Each message patches the lines of the page that the last one left.

import { emit, here, when } from "./dom.js";
import { morph } from "./morph.js";
import { toast, worry } from "./notices.js";

const LONGEST_WAIT = 4000;
// The seat, or the thing shown, is gone. The server's own page says which.
const GONE = [4401, 4403, 4404];
const TOO_MANY = 4429;
let socket, reconnectTimer;
let wait = 250;

const unpacked = (data) =>
  typeof data === "string" ? data : new Response(data.stream().pipeThrough(new DecompressionStream("gzip"))).text();

function connect() {
  clearTimeout(reconnectTimer);
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  let lines = null;
  const address = new URL(here.live, location.origin.replace("http", "ws"));
  address.searchParams.set("gzip", "");
  const own = (socket = new WebSocket(address));
  // Unpacking takes a moment, and patches must be applied in order.
  let reading = Promise.resolve();
  socket.onmessage = ({ data }) => {
    reading = reading.then(() => unpacked(data)).then((text) => own === socket && patch(text));
  };
  const patch = (data) => {
    if (!lines) {
      wait = 250;
      worry("offline", "socket", false);
      emit("connected");
    }
    lines = JSON.parse(data).flatMap((step) => (typeof step === "string" ? step : lines.slice(step[0], step[0] + step[1])));
    morph(document.getElementById("screen"), lines.join("\n").trim(), "outerMorph").then(() => emit("pushed"));
  };
  socket.onclose = ({ code, reason }) => {
    if (GONE.includes(code)) return location.reload();
    if (code === TOO_MANY) toast(reason);
    worry("offline", "socket", true);
    reconnectTimer = setTimeout(connect, wait);
    wait = Math.min(wait * 2, LONGEST_WAIT);
  };
}

export function startLive() {
  // A socket that slept through a phone's nap may look open and be dead.
  const wake = () => document.hidden || connect();
  document.addEventListener("visibilitychange", wake);
  document.addEventListener("resume", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => worry("offline", "socket", true));
  addEventListener("pageshow", (event) => event.persisted && connect());
  when("moved", () => socket.readyState > WebSocket.OPEN && connect());
  connect();
}
