// Keeps the builder's draft in this browser's storage, and reports a draft that another tab has changed.

const NAME = "statlearn-draft";
let agreed; // the text that the server last sent, or was told
let sent;

function load() {
  try {
    return localStorage.getItem(NAME) ?? "";
  } catch {
    return agreed ?? "";
  }
}

function save(text) {
  agreed = text;
  try {
    localStorage.setItem(NAME, text);
  } catch {
    agreed = load(); // storage is refused or full, and the server's copy is the only one
  }
}

export default function keep({ data, setTriggerValue }) {
  const report = () => {
    const text = load();
    setTriggerValue("found", { text, isNews: text !== agreed });
    agreed = text;
  };
  if (data.text === null) report();
  else if (data.text !== sent) save(data.text);
  sent = data.text;
  const onStorage = ({ key }) => key === NAME && report();
  addEventListener("storage", onStorage);
  return () => removeEventListener("storage", onStorage);
}
