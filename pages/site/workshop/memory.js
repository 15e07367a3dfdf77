// Keeps a few texts in this browser's storage: who it is, and how far it has got. memory.py is the other half.

const NAME = "statlearn-workshop";
let unstored = {}; // where storage is blocked, this lasts until the page is reloaded
let answered;

function load() {
  try {
    return { ...JSON.parse(localStorage.getItem(NAME)), ...unstored };
  } catch {
    return unstored;
  }
}

function save(texts) {
  try {
    localStorage.setItem(NAME, JSON.stringify(texts));
  } catch {
    unstored = texts;
  }
}

export default function remember({ data, setStateValue }) {
  const { offered, changes, question, onlyWith } = data;
  const texts = Object.fromEntries(Object.entries({ ...offered, ...load(), ...changes }).filter(([, text]) => text));
  if (onlyWith && !texts[onlyWith]) return;
  save(texts);
  if (question && question !== answered) {
    answered = question;
    setStateValue("reply", { question, texts });
  }
}
