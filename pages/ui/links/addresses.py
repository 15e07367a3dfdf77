"""One visitor's address for each page: the one on show, and those that the menu would open."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from .keys import FILE, SIMULATED, SOURCE, TARGET, Page, Scope

Changes = Mapping[str, str | None]  # None returns a setting to its default
_RESETS = {SOURCE.name: (Scope.TABLE, Scope.TARGET), TARGET.name: (Scope.TARGET,)}


class Addresses:
    def __init__(self, pages: Sequence[Page]) -> None:
        self.pages = {page.name: page for page in pages}
        self._queries: defaultdict[str, dict[str, str]] = defaultdict(dict)

    def of(self, page: Page) -> dict[str, str]:
        return dict(self._queries[page.name])

    def change(self, page: Page, changes: Changes) -> None:
        """Sets keys on this page, and on the others that they reach."""
        # Other data or another target reset keys, so they go first.
        for key in sorted(changes, key=lambda key: -len(_RESETS.get(key, ()))):
            for reached in self._reached(page, key):
                self._set(reached, key, changes[key])

    def replace(self, page: Page, query: Mapping[str, str]) -> None:
        """Makes `query` the page's whole address."""
        before, after = self.of(page), {key: value for key, value in query.items() if key in page.scopes}
        if SOURCE.name in page.scopes and after.get(SOURCE.name) != FILE:
            after |= self._within(page, Scope.FILE)  # an address on other data says nothing about the file
        self.change(page, {key: after.get(key) for key in (SOURCE.name, TARGET.name) if _differ(key, before, after)})
        before = self.of(page)
        self.change(page, {key: after.get(key) for key in page.scopes if _differ(key, before, after)})

    def settle(self, page: Page, query: Mapping[str, str]) -> None:
        """Keeps only what the address shows, and how the file is read while the page is on other data."""
        aside = {} if query.get(SOURCE.name) == FILE else self._within(page, Scope.FILE)
        self._queries[page.name] = aside | dict(query)

    def use_everywhere(self, source: str) -> None:
        for page in self.pages.values():
            if SOURCE.name in page.scopes:
                self._set(page, SOURCE.name, source)

    def forget_columns(self) -> None:
        """Columns and values that were chosen for one uploaded table mean nothing for another."""
        for page in self.pages.values():
            if self._queries[page.name].get(SOURCE.name) == FILE:
                self._drop(page, *_RESETS[SOURCE.name])

    def _reached(self, page: Page, key: str) -> list[Page]:
        scope = page.scopes[key]
        sharing = (other for other in self.pages.values() if other is not page and other.scopes.get(key) is scope)
        if scope in (Scope.EVERYWHERE, Scope.FILE):
            return [page, *sharing]
        if scope in (Scope.TASK, Scope.TABLE):
            return [page, *(other for other in sharing if other.task == page.task)]
        return [page]

    def _set(self, page: Page, key: str, value: str | None) -> None:
        query = self._queries[page.name]
        value = None if (key, value) == (SOURCE.name, SIMULATED) else value
        if query.get(key) == value:
            return
        self._drop(page, *_RESETS.get(key, ()))
        if value is None:
            query.pop(key, None)
        else:
            query[key] = value

    def _within(self, page: Page, *scopes: Scope) -> dict[str, str]:
        return {key: value for key, value in self._queries[page.name].items() if page.scopes[key] in scopes}

    def _drop(self, page: Page, *scopes: Scope) -> None:
        for key in self._within(page, *scopes):
            del self._queries[page.name][key]


def _differ(key: str, before: Mapping[str, str], after: Mapping[str, str]) -> bool:
    return before.get(key) != after.get(key)
