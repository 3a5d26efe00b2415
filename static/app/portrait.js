// Shrinks a chosen photograph on the device, so that a phone's huge ones upload at once.

import { element, fieldsOf, on } from "./dom.js";
import { send } from "./moves.js";
import { toast } from "./notices.js";

const UPLOAD_SIDE = 384;

on("change", "[data-portrait]", async (input) => {
  const photograph = await createImageBitmap(input.files[0]).catch(() => null);
  input.value = "";
  if (!photograph) return toast("This browser can't read that as a picture. Try a JPEG or a PNG.");
  const { width, height } = photograph;
  const side = Math.min(width, height);
  const canvas = element("canvas", { width: UPLOAD_SIDE, height: UPLOAD_SIDE });
  canvas.getContext("2d").drawImage(photograph, (width - side) / 2, (height - side) / 2, side, side, 0, 0, UPLOAD_SIDE, UPLOAD_SIDE);
  send(input.dataset.move, { ...fieldsOf(input), picture: canvas.toDataURL("image/png").split(",")[1] });
});
