() => {
  window.complaints = 0;
  const count = (changes) => (complaints += changes.filter((change) => change.addedNodes.length).length);
  new MutationObserver(count).observe(document.getElementById("toast"), { childList: true });
  document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => ctx.under && (window.lastPanel = ctx.request.action));
}
