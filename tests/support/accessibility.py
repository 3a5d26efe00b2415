"""What is wrong with a screen as it stands: by axe, in the dark theme too under --long, and for width."""

import os
import re

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.sizes import size

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
RUN_AXE = """async ([within, only]) => {
  const options = { resultTypes: ["violations"], selectors: false, elementRef: true, preload: false };
  const run = async (context, runOnly) => (await axe.run(context, { ...options, runOnly })).violations;
  // A button that has scrolled half under the dock is small only if scrolling to it doesn't help.
  const staysSmall = async (element) => {
    const boxes = [...document.querySelectorAll("html, #drawer, #panel")];
    const tops = boxes.map((box) => box.scrollTop);
    element.scrollIntoView({ block: "center", behavior: "instant" });
    const again = await run(element, ["target-size"]);
    boxes.forEach((box, at) => (box.scrollTop = tops[at]));
    return again.length > 0;
  };
  const found = [];
  for (const rule of await run(within, only)) {
    for (const { element, html } of rule.nodes) {
      const stands = rule.id !== "target-size" || (await staysSmall(element));
      if (stands) found.push(`${rule.id}: ${html.slice(0, 160)}`);
    }
  }
  return found.slice(0, 10);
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
