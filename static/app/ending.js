// Deleting a campaign closes its sockets, which reloads each page. The deleter's own should reload as the home page.

import { on } from "./dom.js";

on("submit", "#delete-campaign", () => history.replaceState(null, "", "/"));
