// A picture that is chosen, pasted or dropped: in an entry's text it goes at the caret, and elsewhere becomes the entry's own.

import { all, areYouSure, fieldsOf, on, send, toast } from "app";

const TEXT = 'textarea[hx-post="moves/table/write_note"]';
// A server may hang up on a body that is too large, and the browser then never reads its reason.
const MOST_BYTES = 25 * 2 ** 20;

const isPicture = ({ type, name }) => type.startsWith("image/") || /\.hei[cf]$/i.test(name);
// The one in the drawer, if that is open.
const chooser = () => all("[data-picture-of]", document.querySelector("#drawer[open]") ?? document).find((each) => each.offsetParent);

async function upload(file, confirm = false) {
  if (file.size > MOST_BYTES) return toast("A picture can be at most 25 MB.");
  const address = `/api/v1/campaigns/${document.body.dataset.campaign}/pictures?confirm=${confirm}`;
  const answer = await fetch(address, { method: "POST", body: file })
    .then((response) => response.json())
    .catch(() => ({ detail: "The table can't be reached just now, so the picture wasn't added." }));
  if (answer.confirm) return (await areYouSure(answer.detail)) && upload(file, true);
  toast(answer.detail ?? "");
  return answer.picture;
}

function write(text, file, picture) {
  const words = file.name.replace(/\.\w+$/, "").replace(/[[\]\\]/g, " ");
  text.setRangeText(`![${words}](picture:${picture})\n`, text.selectionEnd, text.selectionEnd, "end");
  text.dispatchEvent(new Event("input", { bubbles: true }));
}

async function take(files, box, text) {
  const [note, status] = [text ? fieldsOf(text).note : box.dataset.pictureOf, box.querySelector("[role=status]")];
  for (const file of text ? files : files.slice(0, 1)) {
    status.textContent = "Sending the picture…";
    const picture = await upload(file);
    status.textContent = "";
    if (!picture) return;
    if (!text) await send({ move: "table/set_picture", fields: { note, picture }, label: "A picture" });
    else if (text.isConnected && fieldsOf(text).note === note) write(text, file, picture);
    else return toast("That text was closed before the picture arrived. Add the picture again.");
  }
}

function chosen(input) {
  take([...input.files], input.closest("[data-picture-of]"));
  // So that the same file can be chosen again.
  input.value = "";
}

on("change", "[data-picture-of] [type=file]", chosen);
on("dragover", "body", (_, event) => chooser() && event.dataTransfer.types.includes("Files") && event.preventDefault());
on("paste drop", "body", (_, event) => {
  const carried = event.clipboardData ?? event.dataTransfer, files = [...carried.files].filter(isPicture);
  // A word processor copies a picture of the words along with them.
  const words = event.type === "paste" && carried.types.includes("text/html") && carried.getData("text/plain");
  if (!files.length || words || !chooser()) return;
  event.preventDefault();
  take(files, chooser(), event.target.closest(TEXT));
});
// One may have been chosen while this was loading.
all("[data-picture-of] [type=file]").forEach(chosen);
