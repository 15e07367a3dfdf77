// Opens the browser's print dialog when the sheet's Print button is pressed.

function onClick({ target }) {
  if (target.closest(".st-key-print button")) print();
}

export default function mounted() {
  addEventListener("click", onClick);
  return () => removeEventListener("click", onClick);
}
