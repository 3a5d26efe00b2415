// Files sent from inside a campaign. The server reads the bytes, so their encoding is its business.

import { UNREACHABLE } from "./api.js";
import { here, on } from "./dom.js";
import { toast } from "./notices.js";

// Resolves with the reply's text, or with null once a refusal has been shown.
async function uploadChosen(input, address) {
  const [file] = input.files;
  if (!file) return null;
  try {
    const reply = await fetch(address, { method: "POST", headers: { Accept: "application/json" }, body: file });
    const text = await reply.text();
    toast(reply.ok ? "" : JSON.parse(text).detail);
    return reply.ok ? text : null;
  } catch {
    toast(UNREACHABLE);
    return null;
  } finally {
    // So that the same file, once mended, can be chosen again.
    input.value = "";
  }
}

on("change", "[data-character-file]", async (input) => {
  const text = await uploadChosen(input, `/api/v1/campaigns/${here.campaign}/characters/import`);
  if (text) location.assign(`/c/${here.campaign}/characters/${JSON.parse(text).outcome.character}`);
});

on("change", "[data-item-file]", async (input) => {
  const preview = document.getElementById("item-preview");
  preview.replaceChildren();
  preview.innerHTML = (await uploadChosen(input, `/c/${here.campaign}/items/preview`)) ?? "";
});
