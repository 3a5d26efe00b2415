// Only a page or panel that shows an entry's picture, or takes one, loads this.
import "./pins.js";
import "./uploading.js";
import "./zooming.js";
