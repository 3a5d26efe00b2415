// Finding one's way within a panel: forms that search or filter it, and coming back to where one left off.

import { element, here, on } from "./dom.js";

const placeKey = (panel) => `picnic:${here.campaign}:place:${panel}`;

// <form data-browse="journal"> shows that panel again, with the form's fields as its query.
function browse(form) {
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  const link = element("button", { hidden: "", "data-panel": `${form.dataset.browse}?${query}`, "data-instead": "" });
  form.after(link);
  link.click();
  link.remove();
}

// Started before the drawer, so that it reads the address that [data-resume] is given here.
export function startBrowsing() {
  on("submit", "form[data-browse]", (form, event) => {
    event.preventDefault();
    browse(form);
  });
  on("change", "form[data-browse] select", (choice) => browse(choice.form));
  on("click", "[data-place]", ({ dataset }) => sessionStorage.setItem(placeKey(dataset.place), dataset.panel));
  on("click", "[data-resume]", ({ dataset }) => {
    dataset.panel = sessionStorage.getItem(placeKey(dataset.resume)) ?? dataset.resume;
  });
}
