// Sends the builder's form at each edit, and keeps it on this device. The server does the rest.

import { all, byId, extension, Kept, on, UNREACHABLE, when } from "app";

const PAUSE = 250;
const NO_ROOM = "This device has no room to keep the draft. Download it under File before you leave.";
const kept = new Kept("builder");
// `tap` is the button whose answer is awaited. `edits` tells whether an answer is still of what the form holds.
let tap = null, pause, edits = 0;
// The name that the tap is adding. Its box is emptied at once, and what is typed there next is kept, by the box's id.
let adding = null;
const typedAhead = new Map();
// Whether the tap is the browser's own Back or Forward.
let retracing = false;
// The line of the file that the tap leads to.
let soughtLine = 0;
const filledIn = () => [...new FormData(byId("building"))];
const keep = () => kept.set("form", filledIn().filter(([name, value]) => value.trim && name !== "before"));
const ask = () => htmx.trigger(byId("builder"), "build");

function askSoon() {
  clearTimeout(pause);
  pause = setTimeout(ask, PAUSE);
}

function press(deed, box) {
  if (tap) return;
  clearTimeout(pause);
  tap = deed;
  if (box) [adding, box.value] = [{ box, name: box.name, value: box.value }, ""];
  ask();
}

// Each place, and the preview, has an entry in the browser's history, so that its Back goes a step back.
function notePlace() {
  const place = { at: byId("building-at").value, peeking: byId("builder").hasAttribute("data-ui-peeking") };
  const moved = history.state?.at && JSON.stringify(history.state) !== JSON.stringify(place);
  history[moved && !retracing ? "pushState" : "replaceState"](place, "");
  retracing = false;
}

function retrace() {
  const { at, peeking } = history.state ?? {};
  if (!at || !byId("building")) return;
  byId("builder").toggleAttribute("data-ui-peeking", peeking);
  if (!tap && at === byId("building-at").value) return;
  // It overtakes a tap that is still unanswered.
  giveUp();
  retracing = true;
  press(`["open", ${at}]`);
}

function giveUp() {
  if (adding) adding.box.value = [adding.value, adding.box.value].join(" ").trim();
  typedAhead.delete(adding?.box.id);
  tap = adding = null;
  retracing = false;
}

// A morph leaves a control that was once touched as it was.
function followServer(control) {
  if (control.matches("select")) control.value = (control.querySelector("[selected]") ?? control[0]).value;
  else if (control.matches("[type=checkbox], [type=radio]")) control.checked = control.defaultChecked;
  else if (control.type === "file") control.value = "";
  else if (control.value !== control.defaultValue && (tap || !control.matches(":focus"))) control.value = control.defaultValue;
}

function goToBox(holder) {
  // A group's own mistake has no one box, so its words take the focus.
  const box = holder.matches("[id^=control-]") && all("[aria-invalid], input:not([type=hidden]), select, textarea").find((it) => holder.contains(it));
  const target = box || holder.querySelector(":scope > .mistake") || holder;
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  if (!box) target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "center" });
}

function goToLine(file, number) {
  const { value } = file, lines = value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  // Lines wrap, so the way down is measured on the text above it.
  file.value = value.slice(0, start);
  const down = file.scrollHeight > file.clientHeight ? file.scrollHeight - file.clientHeight / 2 : 0;
  file.value = value;
  file.focus({ preventScroll: true });
  file.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  file.scrollTop = down;
  file.scrollIntoView({ block: "center" });
}

function fail(reason) {
  byId("builder-trouble").textContent = `${reason} What you typed is kept here.`;
  for (const input of all("[data-uploads]")) input.value = "";
  giveUp();
}

extension("#builder", {
  before_request(ctx) {
    const entries = byId("building") ? [...filledIn(), ...new FormData(byId("roll") ?? undefined)] : (kept.get("form") ?? []);
    ctx.sends = ctx.request.body = new FormData();
    for (const [name, value] of [...entries, ["do", tap ?? '["", []]']]) ctx.sends.append(name, value);
    for (const fold of all("#building [data-fold][open]")) ctx.sends.append("unfolded", fold.dataset.fold);
    if (adding) ctx.sends.set(adding.name, adding.value);
    Object.assign(ctx, { edits, tap, editor: document.querySelector(".editor") });
    ctx.request.headers.Accept = "application/json";
  },
  after_request(ctx) {
    if (ctx.response.status >= 400) fail(ctx.text.startsWith("{") ? JSON.parse(ctx.text).detail : UNREACHABLE);
    // The server keeps nothing, so a tap whose answer lacks what was typed meanwhile is simply made again, with that.
    else if (tap && ctx.tap === tap && ctx.edits !== edits) askSoon();
    return ctx.response.status < 400 && ctx.tap === tap && ctx.edits === edits;
  },
  after_swap({ editor }) {
    all("#building :is(input, select, textarea)").forEach(followServer);
    for (const [id, value] of typedAhead) if (byId(id) && typedAhead.delete(id)) byId(id).value = value;
    byId("builder-trouble").textContent = "";
    if (!("changed" in byId("building").dataset)) kept.delete("form");
    else if (JSON.stringify(keep().get("form")) !== JSON.stringify(kept.stored("form"))) byId("builder-trouble").textContent = NO_ROOM;
    if (editor && !editor.isConnected) byId("building").querySelector("h2").focus({ preventScroll: true }), scrollTo(0, 0);
    if (tap) byId("building-gone")?.scrollIntoView({ block: "nearest" });
    const { sought } = byId("building").dataset;
    if (sought) goToBox(byId(sought) ?? byId("building"));
    if (tap && soughtLine && byId("building-file")) goToLine(byId("building-file"), soughtLine);
    soughtLine = 0;
    tap = adding = null;
    notePlace();
  },
  error: () => fail(UNREACHABLE),
});

on("input", "#building, #roll", (form, { target }) => {
  if (target.matches("[data-uploads]")) return press('["upload", []]');
  edits += 1;
  if (target === adding?.box) typedAhead.set(target.id, target.value);
  if (form.matches("#building")) keep();
  // A tap's answer asks again for itself.
  if (!tap) askSoon();
});
on("click", "[data-do]", (button) => {
  if (!tap) soughtLine = Number(button.dataset.line ?? 0);
  press(button.dataset.do, button.closest(".adder")?.querySelector(".field input"));
});
// A large form's folds come empty. An answer that is on its way may have emptied this one, so it is overtaken.
addEventListener("toggle", ({ target }) => {
  if (!target.matches("#building [data-fold][open]")) return;
  const awaited = byId("builder").matches(".htmx-request");
  if (!awaited && !("unfilled" in target.dataset)) return;
  edits += 1;
  if (!tap) ask();
}, true);
addEventListener("popstate", retrace);
on("keydown", ".adder input", (input, event) => {
  if (event.key === "Enter" && !event.isComposing) input.closest(".adder").querySelector("button").click();
});
on("submit", "#building, #phone", (_, event) => event.submitter?.matches("[data-downloads]") || event.preventDefault());
on("click", "[data-peek]", () => (byId("builder").toggleAttribute("data-ui-peeking"), notePlace(), scrollTo(0, 0)));
when("cleared", (form) => form === "play-by-this" && kept.delete("form"));

// Not on "load", which htmx may reach before this script has run.
htmx.process(byId("builder"));
ask();
