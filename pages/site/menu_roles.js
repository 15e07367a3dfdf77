// On a phone, Streamlit puts the menu's sections inside a list, which misleads screen readers. Here they are plain links.

function markAsGroup() {
  const menu = document.querySelector('[data-testid="stSidebarNavItems"]');
  menu?.setAttribute("role", "group");
  for (const item of menu?.querySelectorAll("li:not([role])") ?? []) item.setAttribute("role", "none");
}

new MutationObserver(markAsGroup).observe(document.body, { subtree: true, childList: true });
markAsGroup();

export default function mounted() {}
