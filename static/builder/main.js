// Sends the builder's form at each edit, and keeps it on this device. The server does the rest.

import { all, byId, extension, Kept, on, UNREACHABLE, when } from "app";

const PAUSE = 250;
const kept = new Kept("builder");
// `tap` is the button whose answer is awaited. `edits` tells whether an answer is still of what the form holds.
let tap = null, pause, edits = 0;
const filledIn = () => [...new FormData(byId("building"))];
const keep = () => kept.set("form", filledIn().filter(([name, value]) => value.trim && name !== "before"));
const ask = () => htmx.trigger(byId("builder"), "build");

function askSoon() {
  clearTimeout(pause);
  pause = setTimeout(() => (tap ? askSoon() : ask()), PAUSE);
}

function press(deed) {
  if (tap) return;
  clearTimeout(pause);
  tap = deed;
  ask();
}

// A morph leaves a control that was once touched as it was.
function followServer(control) {
  if (control.matches("select")) control.value = (control.querySelector("[selected]") ?? control[0]).value;
  else if (control.matches("[type=checkbox], [type=radio]")) control.checked = control.defaultChecked;
  else if (control.type === "file") control.value = "";
  else if (control.value !== control.defaultValue && (tap || !control.matches(":focus"))) control.value = control.defaultValue;
}

function fail(reason) {
  byId("builder-trouble").textContent = `${reason} What you typed is kept here.`;
  for (const input of all("[data-uploads]")) input.value = "";
  tap = null;
}

extension("#builder", {
  before_request(ctx) {
    const entries = byId("building") ? [...filledIn(), ...new FormData(byId("roll") ?? undefined)] : (kept.get("form") ?? []);
    ctx.sends = ctx.request.body = new FormData();
    for (const [name, value] of [...entries, ["do", tap ?? '["", []]']]) ctx.sends.append(name, value);
    Object.assign(ctx, { edits, tap, editor: document.querySelector(".editor") });
    ctx.request.headers.Accept = "application/json";
  },
  after_request(ctx) {
    if (ctx.response.status >= 400) fail(ctx.text.startsWith("{") ? JSON.parse(ctx.text).detail : UNREACHABLE);
    return ctx.response.status < 400 && ctx.tap === tap && (Boolean(tap) || ctx.edits === edits);
  },
  after_swap({ editor }) {
    all("#building :is(input, select, textarea)").forEach(followServer);
    byId("builder-trouble").textContent = "";
    if ("changed" in byId("building").dataset) keep();
    else kept.delete("form");
    if (editor && !editor.isConnected) byId("building").querySelector("h2").focus({ preventScroll: true }), scrollTo(0, 0);
    if (tap) byId("building-gone")?.scrollIntoView({ block: "nearest" });
    tap = null;
  },
  error: () => fail(UNREACHABLE),
});

on("input", "#building, #roll", (form, { target }) => {
  if (target.matches("[data-uploads]")) return press('["upload", []]');
  edits += 1;
  if (form.matches("#building")) keep();
  askSoon();
});
on("click", "[data-do]", ({ dataset }) => press(dataset.do));
on("keydown", ".adder input", (input, event) => {
  if (event.key === "Enter" && !event.isComposing) input.closest(".adder").querySelector("button").click();
});
on("submit", "#building, #phone", (_, event) => event.submitter?.matches("[data-downloads]") || event.preventDefault());
on("click", "[data-peek]", () => (byId("builder").toggleAttribute("data-ui-peeking"), scrollTo(0, 0)));
when("cleared", (form) => form === "play-by-this" && kept.delete("form"));

// Not on "load", which htmx may reach before this script has run.
htmx.process(byId("builder"));
ask();
