// A few things that Streamlit leaves undone in the browser. They are set up once, and last until the tab is closed.

// One history entry for each thing that a person does. Streamlit makes two when the menu restores a page's settings,
// one of them under the previous page's path, and Back would lead there.
function keepHistoryTidy(onNewPage) {
  const push = history.pushState.bind(history);
  let acted = false;
  let path = location.pathname;
  const act = () => {
    acted = true;
  };
  const arrive = () => {
    if (path !== location.pathname) onNewPage();
    path = location.pathname;
  };
  for (const action of ["pointerup", "click", "keydown", "change"]) {
    addEventListener(action, act, true);
  }
  history.pushState = (...entry) => {
    if (acted) push(...entry);
    else history.replaceState(...entry);
    acted = false;
    arrive();
  };
  addEventListener("popstate", arrive);
}

function scrollToTop() {
  document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
}

// Tabs are disabled for an instant while they are redrawn, and an element without a tabindex loses the focus.
function keepFocusInTabs() {
  addEventListener("focusout", ({ target, relatedTarget }) => {
    if (relatedTarget || target.role !== "tab" || target.hasAttribute("tabindex")) return;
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
    const thumbs = [...document.querySelectorAll("input[type=range]")];
    thumbs.find((other) => other.ariaLabel === thumb.ariaLabel)?.focus({ preventScroll: true });
  }).observe(document.body, { subtree: true, childList: true });
}

keepHistoryTidy(scrollToTop);
keepFocusInTabs();
keepFocusOnSliders();

export default function mounted() {}
