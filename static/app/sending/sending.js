// Takes one move to the table: answers its questions, and finds out what became of it if the answer is lost.

import { isLive, pushed } from "../live/live.js";
import { areYouSure, askFaces } from "../page/asking.js";
import { load } from "../page/bundles.js";
import { byId, here } from "../page/dom.js";
import { shownPanel } from "../page/drawer.js";
import { UNREACHABLE } from "../page/requests.js";

// After these, the move may or may not have been made.
const UNKNOWN = [0, 500, 502, 504];
// With no seat (401) edits wait too: a player who is let back in gets the same seat.
const LATER = [0, 401, 429, 502, 503, 504, 507];
// Longer than one try. A move for now that is older, as after a phone's nap, is only asked after.
const FRESH = 10_000;

async function post(key, edit, live = isLive()) {
  const { move, fields } = edit, panel = shownPanel(), address = here.screen;
  const doubted = (edit.doubted ||= edit.now && Date.now() - edit.at > FRESH);
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key, "Picnic-Screen": address };
  if (edit.loan) headers["Picnic-Loan"] = edit.loan;
  if (live) headers["Picnic-Live"] = "yes";
  try {
    // If the library can't be fetched, this waits as for any other loss of signal.
    const edits = edit.strokes && { edits: (await load("changes")).joined(edit.strokes) };
    const response = await fetch(`/api/v1/campaigns/${here.campaign}/moves/${move}`, {
      method: "POST",
      headers: { ...headers, ...(panel && { "Picnic-Panel": panel }), ...(doubted && { "Picnic-Withdraw": "yes" }) },
      // Half an emoji isn't text, and the server would refuse the whole move for it.
      body: JSON.stringify({ ...fields, ...edits }, (_, value) => value?.toWellFormed?.() ?? value),
      signal: AbortSignal.timeout(8000),
    });
    const json = response.headers.get("Content-Type")?.includes("json");
    const body = json ? await response.json() : { detail: `${UNREACHABLE} (error ${response.status})` };
    if (body.shown?.coming) body.shown.screen = await pushed(body.shown.coming, body.shown.at);
    // Without its drawing, a count or a text would go back to what it was. The key makes the move count once.
    if (response.ok && body.shown?.coming && !body.shown.screen) return post(key, edit, false);
    return { ok: response.ok, status: response.status, drawnFor: panel, address, ...body };
  } catch {
    return { status: 0, detail: UNREACHABLE };
  }
}

// Resolves with the answer, which is `held` if it must be asked for again.
export async function deliver(key, edit, outbox) {
  if (!edit.tried && byId("screen").dataset.handDice) edit.fields.dice = [];
  const online = navigator.onLine;
  for (edit.tried = true; ; edit.at = Date.now()) {
    outbox.set(key, edit);
    let answer = await post(key, edit);
    if (edit.now && !edit.doubted && UNKNOWN.includes(answer.status)) {
      answer = await post(key, edit);
      // A roll mustn't land minutes late, so from here on it is only asked after.
      edit.doubted = online && answer.status !== 500 && UNKNOWN.includes(answer.status);
    }
    // The table has answered, so no other tab need ask after it.
    if (edit.now && (answer.needs || answer.confirm)) outbox.unstore(key);
    if (answer.needs) {
      const faces = await askFaces(answer.question, answer.needs.count);
      if (!faces) return {};
      edit.fields.dice = faces === "table" ? undefined : [...edit.fields.dice, ...faces];
    } else if (answer.confirm) {
      if (!(edit.fields.confirm = await areYouSure(answer.detail))) return {};
    } else return { ...answer, held: (!edit.now || edit.doubted) && LATER.includes(answer.status) };
  }
}
