// A photograph is cropped and shrunk on the device, so that a phone's huge ones upload at once.
// Only the panel that takes one loads this.

import { all, byId, on, send, toast } from "app";

let photograph;

const part = (selector) => byId("cropping").querySelector(selector);

function draw() {
  const { width, height } = photograph;
  const [canvas, side, along] = [part("canvas"), Math.min(width, height), part("input").value / 100];
  const pen = canvas.getContext("2d");
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(photograph, (width - side) * along, (height - side) * along, side, side, 0, 0, canvas.width, canvas.height);
}

function save() {
  const fields = { character: all("[data-portrait]")[0].dataset.portrait, picture: part("canvas").toDataURL().split(",")[1] };
  send({ move: "table/set_portrait", fields, now: true });
}

async function choose(input) {
  if (!input.files.length) return;
  const read = await createImageBitmap(input.files[0]).catch(() => null);
  input.value = "";
  if (!read) return toast("This browser can't read that as a picture. Try a JPEG or a PNG.");
  if (!input.isConnected) return;
  photograph = read;
  // A standing figure's head is at the top.
  part("input").value = read.height > read.width ? 0 : 50;
  part("label").hidden = read.height === read.width;
  draw();
  save();
}

on("change", "[data-portrait]", choose);
on("input", "#cropping", draw);
on("change", "#cropping", save);
// One may have been chosen while this was loading.
all("[data-portrait]").forEach(choose);
