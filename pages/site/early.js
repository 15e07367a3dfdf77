// Runs before Streamlit's own bundle: server.py writes it into the page's head.
// It is in the oldest JavaScript, because it must also run in the browsers that it turns away.

function isNewEnough() {
  try {
    // The bundle's regular expressions need this flag, which came with Safari 17, Chrome 112 and Firefox 116.
    // biome-ignore lint/complexity/useRegexLiterals: a literal would be a syntax error in the browsers that this detects
    return RegExp("[a]", "v").test("a");
  } catch (_error) {
    return false;
  }
}

function explain() {
  const message = document.createElement("p");
  message.setAttribute("role", "alert");
  message.style.cssText = "margin: 2em; font: 1.2em/1.4 sans-serif";
  message.textContent =
    "This browser is too old for Statistical Learning Lab. It needs Safari 17 (iOS 17), Chrome 112 or Firefox 116, " +
    "or anything newer. Update it, or open this address on another device.";
  document.body.insertBefore(message, document.body.firstChild);
}

// The bundle calls this one iterator helper as it loads. Safari has it from 18.4, Chrome from 122, Firefox from 131.
function supplyToArray() {
  const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
  if (iterators.toArray) return;
  function toArray() {
    return Array.from(this);
  }
  Object.defineProperty(iterators, "toArray", { value: toArray, writable: true, configurable: true });
}

// If one of our modules fails, charts can't follow a slider in this browser, and the server is asked to draw them.
function reportFailedModules() {
  const watcher = new MutationObserver(report);
  function report() {
    const button = document.querySelector(".st-key-scripts-failed button");
    if (!button || !document.querySelector('.stBidiComponent [role="alert"], .stBidiComponent .stAlert')) return;
    watcher.disconnect();
    button.click();
  }
  watcher.observe(document.documentElement, { subtree: true, childList: true });
}

if (isNewEnough()) {
  supplyToArray();
  reportFailedModules();
} else {
  document.addEventListener("DOMContentLoaded", explain);
}
