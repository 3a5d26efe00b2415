"""What a person does at a screen, through Selenium, which by itself waits for nothing."""

from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 60
# A push may replace, move or cover a control between finding it and using it. The act then did not happen.
PASSING = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.NoSuchElementException,
    exceptions.StaleElementReferenceException,
)
CONTROLS, FIELDS = "button, a[href], label.chip", "input, textarea"
NAMED = """
const [within, kinds, words] = arguments;
const name = (each) => (each.getAttribute("aria-label") ?? (each.labels?.[0] ?? each).textContent).trim();
const shown = [...document.querySelectorAll(`${within} :is(${kinds})`)]
  .filter((each) => each.getClientRects().length && !each.disabled);
return shown.find((each) => name(each) === words) ?? shown.find((each) => name(each).startsWith(words));
"""
# WebKit's driver clicks a point, and reports nothing if the control has slid away from it.
WITHIN_REACH = """
const [control, done] = arguments;
const place = () => JSON.stringify(control.getBoundingClientRect());
const uncovered = () => {
  const { x, y, width, height } = control.getBoundingClientRect();
  return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
};
if (!uncovered()) control.scrollIntoView({ block: "center" });
const before = place();
setTimeout(() => done(uncovered() && place() === before), 100);
"""


class Screen:
    def __init__(self, driver):
        self.driver = driver

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, attempt, wanted):
        try:
            return WebDriverWait(self.driver, PATIENCE, 0.1, PASSING).until(lambda _: attempt())
        except exceptions.TimeoutException:
            raise AssertionError(f"Waited in vain for {wanted}. The page says:\n{self.text()}") from None

    def open(self, address):
        self.driver.get(address)

    def element(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def text(self, within="body"):
        return " ".join(
            self.run("return document.querySelector(arguments[0])?.innerText ?? ''", within).split()
        )

    def sees(self, words, within="body"):
        self.until(lambda: words in self.text(within), f"{words!r} in {within}")

    def field(self, label):
        return self.until(lambda: self.run(NAMED, "body", FIELDS, label), f"the field {label!r}")

    def tap(self, words, within="body", kinds=CONTROLS):
        def attempt():
            control = self.run(NAMED, within, kinds, words)
            if not (control and self.loaded() and self.driver.execute_async_script(WITHIN_REACH, control)):
                return None
            control.click()
            return control

        return self.until(attempt, f"a chance to tap {words!r} in {within}")

    def type(self, label, text):
        self.tap(label, kinds=FIELDS).send_keys(text.replace("\n", Keys.ENTER))

    def loaded(self):
        return self.run("return document.readyState === 'complete' && document.fonts.status === 'loaded'")
