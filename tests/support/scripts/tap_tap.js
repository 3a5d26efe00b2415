async (control, [times, apart]) => {
  window.tapGuard = true;
  const box = control.getBoundingClientRect();
  const at = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2, bubbles: true, cancelable: true, detail: 1 };
  for (let tap = 0; tap < times; tap++) {
    const next = new Promise((resolve) => setTimeout(resolve, apart));
    const under = document.elementFromPoint(at.clientX, at.clientY);
    for (const type of under.closest(":disabled") ? [] : ["pointerdown", "mousedown", "click"]) {
      under.dispatchEvent(new MouseEvent(type, at));
    }
    if (tap < times - 1) await next;
  }
}
