// Keeps the keyboard's focus somewhere useful while Streamlit redraws. Set up once; it lasts until the tab is closed.

const CHANGES = { subtree: true, childList: true };

// Tabs are disabled for an instant while they are redrawn, and an element without a tabindex loses the focus.
function keepFocusInTabs() {
  addEventListener("focusout", ({ target, relatedTarget }) => {
    if (relatedTarget || target.getAttribute?.("role") !== "tab" || target.hasAttribute("tabindex")) return;
    queueMicrotask(() => {
      if (!target.hasAttribute("tabindex")) target.tabIndex = -1;
      target.focus({ preventScroll: true });
    });
  });
}

// A slider is replaced when its stops change, as on leaving a typed value. The next arrow key should still move it.
function keepFocusOnSliders() {
  let thumb;
  addEventListener("focusin", ({ target }) => {
    thumb = target.type === "range" ? target : null;
  });
  const forget = () => {
    thumb = null;
  };
  addEventListener("pointerdown", forget, true);
  addEventListener("popstate", forget);
  new MutationObserver(() => {
    if (!thumb || thumb.isConnected || document.activeElement !== document.body) return;
    const label = thumb.getAttribute("aria-label");
    const thumbs = [...document.querySelectorAll("input[type=range]")];
    thumbs.find((other) => other.getAttribute("aria-label") === label)?.focus({ preventScroll: true });
  }).observe(document.body, CHANGES);
}

// A button such as "Reveal" goes away once it is pressed. The focus then moves to the first thing that is new.
function focusWhatIsRevealed() {
  const blocks = () => [...document.querySelectorAll('[data-testid="stMain"] [data-testid="stElementContainer"]')];
  let pressed;
  let before;
  addEventListener(
    "click",
    ({ target }) => {
      pressed = target.closest?.('[data-testid="stMain"] :is(.stButton, .stFormSubmitButton, .stPageLink) :is(button, a)');
      if (pressed) before = new Set(blocks().map((block) => block.textContent));
    },
    true,
  );
  new MutationObserver(() => {
    if (!pressed || (pressed.isConnected && !pressed.disabled)) return;
    if (!document.querySelector('[data-test-script-state="notRunning"]')) return;
    if (document.activeElement !== document.body && document.activeElement !== pressed) {
      pressed = null;
      return;
    }
    const revealed = blocks().find((block) => block.offsetParent && block.innerText && !before.has(block.textContent));
    if (!revealed) return;
    pressed = null;
    revealed.tabIndex = -1;
    revealed.dataset.revealed = "";
    revealed.focus({ preventScroll: true });
  }).observe(document.body, { ...CHANGES, attributeFilter: ["data-test-script-state"] });
}

keepFocusInTabs();
keepFocusOnSliders();
focusWhatIsRevealed();

export default function mounted() {}
