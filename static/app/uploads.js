// Files sent from inside a campaign. The server reads the bytes, so their encoding is its business.

import { element, on } from "./dom.js";
import { goOn } from "./moves.js";
import { toast } from "./notices.js";
import { extension } from "./requests.js";

const PORTRAIT_SIDE = 384;

extension("[type=file]:not([data-portrait])", {
  config_request(ctx) {
    [ctx.sends, ctx.request.timeout] = [ctx.sourceElement.files[0], 0];
    // So that the same file, once mended, can be chosen again.
    ctx.sourceElement.value = "";
    ctx.target.replaceChildren();
    toast("");
    return Boolean(ctx.sends);
  },
  after_request: ({ sourceElement: { dataset }, response, text }) => void (dataset.then && response.status < 400 && goOn(dataset.then, JSON.parse(text))),
});

// A photograph is shrunk on the device, so that a phone's huge ones upload at once.
on("change", "[data-portrait]", async (input) => {
  const photograph = await createImageBitmap(input.files[0]).catch(() => null);
  input.value = "";
  if (!photograph) return toast("This browser can't read that as a picture. Try a JPEG or a PNG.");
  const { width, height } = photograph;
  const side = Math.min(width, height);
  const canvas = element("canvas", { width: PORTRAIT_SIDE, height: PORTRAIT_SIDE });
  canvas.getContext("2d").drawImage(photograph, (width - side) / 2, (height - side) / 2, side, side, 0, 0, PORTRAIT_SIDE, PORTRAIT_SIDE);
  htmx.trigger(input, "shrunk", { fields: { picture: canvas.toDataURL("image/png").split(",")[1] } });
});
