// Makes every Copy button work. They call the clipboard API, which a page on plain http lacks and a frame may be denied.

function copyBySelection(text) {
  // Safari copies only while something is selected. A selection, unlike a text field, leaves the focus where it is.
  const holder = Object.assign(document.createElement("span"), { textContent: text });
  holder.style.cssText = "position: fixed; top: 0; clip-path: inset(50%); white-space: pre";
  holder.addEventListener("copy", (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  });
  document.body.append(holder);
  getSelection().selectAllChildren(holder);
  const copied = document.execCommand("copy");
  holder.remove();
  if (!copied) throw new Error("This browser refused to copy.");
}

if (navigator.clipboard) {
  const write = navigator.clipboard.writeText.bind(navigator.clipboard);
  navigator.clipboard.writeText = (text) => write(text).catch(() => copyBySelection(text));
} else {
  navigator.clipboard = { writeText: async (text) => copyBySelection(text) };
}

export default function mounted() {}
