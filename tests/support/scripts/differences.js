async () => {
  const drawn = async (address) => new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html").body;
  const reading = (root) => {
    const held = [...root.querySelectorAll("[data-write], [data-auto] [name]")].map((control) =>
      /radio|checkbox/.test(control.type) ? control.checked : control.value);
    const copy = root.cloneNode(true);
    copy.querySelectorAll("[data-own], time, .status, .restored").forEach((own) => own.remove());
    return JSON.stringify([copy.textContent.replace(/\s+/g, ""), held]);
  };
  const pairs = [[document.getElementById("screen"), (await drawn(location.href)).querySelector("#screen")]];
  if (document.getElementById("drawer").open) pairs.push([document.getElementById("panel"), await drawn(lastPanel)]);
  return pairs.map((pair) => pair.map(reading)).filter(([shown, true_]) => shown !== true_);
}
