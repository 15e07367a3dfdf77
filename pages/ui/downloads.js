// Makes a download wait for a value that was typed just before it was clicked.
//
// Leaving a field sends its value to the server, but Streamlit asks for the file at once, and so gets the one for the
// old value, or none. Such a click is held back, and made again when the page has been redrawn.

const BUTTON = '[data-testid="stDownloadButton"] button';
const QUIET_MS = 300; // one run may follow another
const NO_RUN_MS = 5000; // after this, a change is taken to have started none
const POLL_MS = 50;

let changedAt = null; // of a field whose run hasn't begun
let busyAt = Number.NEGATIVE_INFINITY;
let pressed = null; // the download under the pointer when it went down
const waiting = new Set();

const isRunning = () => !document.querySelector('[data-test-script-state="notRunning"]');

function isSettled() {
  const now = performance.now();
  if (isRunning()) busyAt = now;
  return (changedAt === null || now - changedAt > NO_RUN_MS) && now - busyAt > QUIET_MS;
}

// A redraw replaces the button, so it is known by the class that its key gives it.
function keyOf(element) {
  const classes = element.closest?.(BUTTON)?.closest('[class*="st-key-"]')?.classList ?? [];
  return [...classes].find((name) => name.startsWith("st-key-")) ?? null;
}

function clickWhenSettled(key) {
  if (waiting.has(key)) return;
  waiting.add(key);
  const timer = setInterval(() => {
    if (!isSettled()) return;
    clearInterval(timer);
    waiting.delete(key);
    document.getElementsByClassName(key)[0]?.querySelector(BUTTON)?.click();
  }, POLL_MS);
}

function onChange({ target }) {
  const reruns = target.matches("input:not([role=combobox]), textarea") && !target.closest('[data-testid="stForm"]');
  if (reruns && !isRunning()) changedAt = performance.now();
}

function onPointerDown({ target }) {
  pressed = keyOf(target);
  if (pressed) document.activeElement?.blur(); // Safari leaves the focus in the field
}

// If the redraw moves the button while it is pressed, the click lands on one of its ancestors.
function onClick(event) {
  const direct = keyOf(event.target);
  const key = direct ?? (event.detail ? pressed : null);
  pressed = null;
  if (!key || !event.isTrusted || isSettled()) return;
  if (direct) event.stopPropagation();
  clickWhenSettled(key);
}

new MutationObserver(() => {
  changedAt = null;
  busyAt = performance.now();
}).observe(document.body, { subtree: true, attributeFilter: ["data-test-script-state"] });
addEventListener("change", onChange, true);
addEventListener("pointerdown", onPointerDown, true);
addEventListener("click", onClick, true);

export default function mounted() {}
