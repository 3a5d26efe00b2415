// Wakes whatever the page rests after a tap, since a test's next step would only wait for it.
new MutationObserver((changes) => window.tapGuard || changes.forEach(({ target }) => target.removeAttribute("data-ui-resting")))
  .observe(document, { subtree: true, attributeFilter: ["data-ui-resting"] });
