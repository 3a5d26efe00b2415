(panel) => new Promise((resolve) => {
  const opener = document.createElement("button");
  opener.setAttribute("hx-get", panel);
  opener.hidden = true;
  htmx.process(document.body.appendChild(opener));
  document.addEventListener("picnic:layered", resolve, { once: true });
  opener.click();
})
