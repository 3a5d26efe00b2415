// Sends one move. Status 0 means that no answer came, so the move may or may not have been made.

import { here } from "./dom.js";

export const UNREACHABLE = "The table can't be reached just now.";

export async function post(move, fields, key) {
  try {
    const response = await fetch(`/api/v1/campaigns/${here.campaign}/moves/${move}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Idempotency-Key": key },
      // Half an emoji isn't text, and the server would refuse the whole move for it.
      body: JSON.stringify(fields, (_, value) => value?.toWellFormed?.() ?? value),
      signal: AbortSignal.timeout(8000),
    });
    const json = response.headers.get("Content-Type")?.includes("json");
    const body = json ? await response.json() : { detail: `${UNREACHABLE} (error ${response.status})` };
    return { ok: response.ok, status: response.status, ...body };
  } catch {
    return { ok: false, status: 0, detail: UNREACHABLE };
  }
}

export const worthRetrying = (answer) => [0, 429, 502, 503, 504, 507].includes(answer.status);
