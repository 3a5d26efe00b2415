// Small helpers for the page, and what it knows about its campaign.

export const here = document.body.dataset;

export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

export const button = (label, click, kind = "") => element("button", { type: "button", class: kind, click }, label);

// Listens on the document, because pushes replace elements.
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const found = event.target.closest?.(selector);
    if (found) handle(found, event);
  });
}

export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(`picnic:${name}`, { detail }));

export const when = (name, handle) => document.addEventListener(`picnic:${name}`, (event) => handle(event.detail));

export const fieldsOf = (source) => JSON.parse(source?.dataset.fields ?? "{}");

// Plain HTTP has no crypto.randomUUID.
export const randomKey = () =>
  [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
