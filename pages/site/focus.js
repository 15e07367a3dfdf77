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

// Grabbing a slider commits what was typed in a field, and that may replace the slider. The new one takes the drag over.
function carryDragOver() {
  const SLIDERS = '[class*="st-key-live"]';
  const place = (slider) => slider.className.match(/st-key-live\d+-/)[0];
  let drag;
  addEventListener(
    "pointerdown",
    (event) => {
      if (!event.isTrusted) return;
      const slider = document.activeElement?.type === "text" && event.target.closest?.(SLIDERS);
      drag = slider ? { thumb: slider.querySelector("input"), place: place(slider), last: event } : null;
    },
    true,
  );
  for (const step of ["pointermove", "pointerup"]) {
    addEventListener(step, (event) => {
      if (drag && drag.last.type !== "pointerup") drag.last = event;
    }, true);
  }
  addEventListener("keydown", () => { drag = null; }, true);
  addEventListener("popstate", () => { drag = null; });
  new MutationObserver(() => {
    const thumb = drag && !drag.thumb.isConnected && document.querySelector(`[class*="${drag.place}"] input`);
    if (!thumb || thumb.disabled) return;
    const { type, clientX, clientY, pointerId, pointerType } = drag.last;
    const at = { bubbles: true, clientX, clientY, pointerId, pointerType, isPrimary: true };
    const track = thumb.closest("[data-orientation]");
    drag = null;
    track.dispatchEvent(new PointerEvent("pointerdown", at));
    if (type === "pointerup") setTimeout(() => track.dispatchEvent(new PointerEvent("pointerup", at)));
  }).observe(document.body, { ...CHANGES, attributeFilter: ["disabled"] });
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
carryDragOver();
focusWhatIsRevealed();

export default function mounted() {}
