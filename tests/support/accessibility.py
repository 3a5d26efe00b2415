"""What is wrong with a screen as it stands: by axe, in the dark theme too under --long, and for width."""

import os
import re

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.sizes import size

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
RUN_AXE = """async ([within, only]) => {
  // A button that this scroll position leaves half under the dock isn't a small button.
  const docks = document.querySelectorAll(".dock, .sticky");
  docks.forEach((dock) => (dock.style.position = "static"));
  const options = { runOnly: only, resultTypes: ["violations"], selectors: false, preload: false };
  const found = await axe.run(within, options);
  docks.forEach((dock) => dock.removeAttribute("style"));
  return found.violations.flatMap((rule) =>
    rule.nodes.slice(0, 2).map((node) => `${rule.id}: ${node.html.slice(0, 160)}`));
}"""
OVERFLOW = """(within) => {
  const box = document.querySelector(within === "body" ? "html" : within);
  const over = box.scrollWidth - box.clientWidth;
  return over > 1 ? [`scrolls sideways by ${over} px`] : [];
}"""
# Set this to a folder to keep a picture of every screen visited.
SHOTS = os.environ.get("SCREENSHOTS")


def problems_of(page, name, within="body"):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    if SHOTS:
        page.screenshot(path=f"{SHOTS}/{re.sub(r'[^a-z-]+', '_', name)}.png")
    found = page.evaluate(OVERFLOW, within) + page.evaluate(RUN_AXE, [within, WCAG])
    if size(False, True):
        page.emulate_media(color_scheme="dark")
        found += [f"dark {each}" for each in page.evaluate(RUN_AXE, [within, ["color-contrast"]])]
        page.emulate_media(color_scheme="light")
    return [f"{name}: {each}" for each in found]
