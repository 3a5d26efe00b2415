// A Map that outlives the page, kept apart for each seat of each campaign.

import { here } from "./dom.js";

export class Kept extends Map {
  constructor(name) {
    super();
    this.prefix = `picnic:${here.campaign}:${here.seat}:${name}:`;
    this.store((storage) => {
      for (const key of Object.keys(storage).filter((key) => key.startsWith(this.prefix)).sort()) {
        super.set(key.slice(this.prefix.length), JSON.parse(storage.getItem(key)));
      }
    });
  }

  set(key, value) {
    this.store((storage) => storage.setItem(this.prefix + key, JSON.stringify(value)));
    return super.set(key, value);
  }

  delete(key) {
    this.store((storage) => storage.removeItem(this.prefix + key));
    return super.delete(key);
  }

  // Storage may be full or switched off; the page still works from memory.
  store(use) {
    try {
      use(localStorage);
    } catch (error) {
      console.warn("This browser keeps nothing between visits.", error);
    }
  }
}
