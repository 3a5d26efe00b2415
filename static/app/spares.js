// A sheet keeps a spare copy of each item's panel, so that items can be edited while the table is out of reach.

import { all, element, here, when } from "./dom.js";

const SPARES_PAUSE = 1500;
const sparePanels = new Map();
let sparesTimer, sparedBag;

// Shaped as the drawer's own fetch answers.
export const sparePanel = (panel) => (sparePanels.has(panel) ? { ok: true, text: sparePanels.get(panel) } : null);

async function fetchSpares() {
  const [, character] = location.pathname.split("/characters/");
  const bag = all('#screen [data-panel^="item?"]').map((each) => each.dataset.panel + each.textContent).join();
  if (!character || bag === sparedBag) return;
  try {
    const reply = await fetch(`/c/${here.campaign}/panels/spare_items?character=${character}`);
    if (!reply.ok) return;
    const fetched = element("template");
    fetched.innerHTML = await reply.text();
    sparePanels.clear();
    for (const spare of all("[data-spare]", fetched.content)) sparePanels.set(spare.dataset.spare, spare.innerHTML);
    sparedBag = bag;
  } catch {
    // Out of reach: the older copies stay, and the next push tries again.
  }
}

function fetchSparesSoon() {
  sparesTimer ??= setTimeout(() => fetchSpares().finally(() => (sparesTimer = null)), SPARES_PAUSE);
}

when("pushed", fetchSparesSoon);
// An item's notes aren't on the sheet, so a change to them wouldn't show in the bag.
when("sent", ({ fields }) => {
  if (!fields.item) return;
  sparedBag = null;
  fetchSparesSoon();
});
