(target, [how, files]) => {
  const carried = new DataTransfer();
  for (const [name, type, bytes] of files) carried.items.add(new File([new Uint8Array(bytes)], name, { type }));
  const options = { bubbles: true, cancelable: true, clipboardData: carried, dataTransfer: carried };
  target.dispatchEvent(new (how === "paste" ? ClipboardEvent : DragEvent)(how, options));
}
