// A Map that outlives the page, kept apart for each seat of each campaign.

import { here } from "./dom.js";

// Storage may be full or switched off; the page still works from memory.
export function store(use) {
  try {
    return use(localStorage);
  } catch (error) {
    console.warn("This browser keeps nothing between visits.", error);
  }
}

export class Kept extends Map {
  constructor(name) {
    super();
    this.prefix = `picnic:${here.campaign}:${here.seat}:${name}:`;
    this.adopt();
  }

  // At first, all that is stored. Later, what another tab has left untouched since the last look.
  adopt(wanted = () => true) {
    const stored = store((storage) => ({ ...storage })) ?? {};
    for (const key of Object.keys(stored).filter((key) => key.startsWith(this.prefix)).sort()) {
      const [name, value] = [key.slice(this.prefix.length), JSON.parse(stored[key])];
      if (!this.has(name) && (this.seen ?? stored)[key] === stored[key] && wanted(value)) super.set(name, value);
    }
    this.seen = stored;
  }

  set(key, value) {
    store((storage) => storage.setItem(this.prefix + key, JSON.stringify(value)));
    return super.set(key, value);
  }

  unstore = (key) => store((storage) => storage.removeItem(this.prefix + key));
  delete = (key) => (this.unstore(key), super.delete(key));
}
