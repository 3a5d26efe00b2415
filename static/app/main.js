import { startBeckoning } from "./beckoning.js";
import { startBrowsing } from "./browsing.js";
import { startCopying } from "./copying.js";
import { startDates } from "./dates.js";
import { emit, here } from "./dom.js";
import { startDrawer } from "./drawer.js";
import { startForms } from "./forms.js";
import { startLive } from "./live.js";
import { startMissed } from "./missed.js";
import { startMorphing } from "./morph.js";
import { startMoves } from "./moves.js";
import { startNotices } from "./notices.js";
import { startOdds } from "./odds.js";
import { startOutbox } from "./outbox.js";
import { startTabs } from "./tabs.js";
import { startVeil } from "./veil.js";
import { startWriting } from "./writing.js";

if (here.campaign) {
  startMorphing();
  startNotices();
  startOutbox();
  startWriting();
  startForms();
  startMoves();
  startOdds();
  startBrowsing();
  startDrawer();
  startTabs();
  startBeckoning();
  startVeil();
  startCopying();
  startMissed();
  startDates();
  emit("drawn");
  startLive();
}
