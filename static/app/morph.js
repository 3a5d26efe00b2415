// Brings part of the page up to date without disturbing what its reader is doing.

import { emit } from "./dom.js";
import { morphText } from "./writing.js";

export async function morph(target, text, swap) {
  await htmx.swap({ sourceElement: target, target, text, swap });
  emit("drawn");
}

export function startMorphing() {
  // Attributes that belong to the browser, not to the server.
  htmx.config.morphIgnore = ["data-htmx-powered", "open", "data-ui-", "aria-selected"];
  htmx.config.morphSkipChildren = "[data-odds], [data-own]";
  htmx.config.morphSkip = "#status";
  htmx.registerExtension("writing", {
    htmx_before_morph_node: (_, { oldNode, newNode }) => !(oldNode.dataset?.write && morphText(oldNode, newNode)),
  });
}
