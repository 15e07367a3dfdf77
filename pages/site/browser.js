// Three things that Streamlit leaves undone in the browser. They are set up once, and last until the tab is closed.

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
  new MutationObserver(() => {
    const focused = document.activeElement;
    if (focused?.role === "tab" && !focused.hasAttribute("tabindex")) focused.tabIndex = -1;
  }).observe(document.body, { subtree: true, attributeFilter: ["tabindex"] });
}

keepHistoryTidy(scrollToTop);
keepFocusInTabs();

export default function mounted() {}
