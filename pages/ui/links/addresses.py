"""One visitor's address for each page: the one on show, and those that the menu would open."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from .keys import FILE, SIMULATED, SOURCE, TAB, TARGET, Page, Scope

Changes = Mapping[str, str | None]  # None returns a setting to its default
_Subject = tuple[str | None, str | None]
_RESETS = {SOURCE.name: (Scope.TABLE, Scope.TARGET), TARGET.name: (Scope.TARGET,)}


class Addresses:
    """The settings of every page, kept in step where pages share a key."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self.pages = {page.name: page for page in pages}
        self._queries: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self._visited: set[str] = set()
        # By page, and then by source and target: what was set for those, until the visitor returns to them.
        self._put_aside: defaultdict[str, dict[_Subject, dict[str, str]]] = defaultdict(dict)
        self.default_targets: dict[tuple[str, str | None], str] = {}  # by page and source; an address leaves them out

    def of(self, page: Page) -> dict[str, str]:
        """A copy of the page's stored address, as settings by key."""
        return dict(self._queries[page.name])

    def on_arrival(self, page: Page) -> dict[str, str]:
        """The address that a menu leads to: the visitor's own, with the opening scene on a first visit."""
        own = self.of(page)
        if page.name in self._visited:
            return own
        opening = page.opening_scene(own.get(TAB))
        is_on_a_table = SOURCE.name in own  # for which the opening's numbers would mean nothing
        return own if is_on_a_table or (page.data_in(own) and page.data_in(opening)) else {**opening, **own}

    def arrive(self, page: Page) -> None:
        """Opens a page by the menu."""
        self._queries[page.name] = self.on_arrival(page)

    def open_tab(self, page: Page, tab: str) -> None:
        """Goes to another tab, and to its opening scene unless the visitor has set one of their own."""
        query = self._queries[page.name]
        is_untouched = all(key == TAB or page.scopes[key] in (Scope.EVERYWHERE, Scope.FILE) for key in query)
        if is_untouched or page.is_on_opening_data(query):
            self._leave_opening(page)
            query.update({**page.opening_scene(tab), **query})
        query[TAB] = tab

    def change(self, page: Page, changes: Changes) -> None:
        """Sets keys on this page, and on the others that they reach."""
        # Other data or another target reset keys, so they go first.
        for key in sorted(changes, key=lambda key: -len(_RESETS.get(key, ()))):
            for reached in self._reached(page, key):
                if reached is not page and key in page.data_keys:
                    self._follow(reached, key, changes[key])
                else:
                    self._set(reached, key, changes[key])

    def replace(self, page: Page, query: Mapping[str, str]) -> None:
        """Makes `query` the page's whole address."""
        before, after = self.of(page), {key: value for key, value in query.items() if key in page.scopes}
        if SOURCE.name in page.scopes and after.get(SOURCE.name) != FILE:
            after |= self._within(page, Scope.FILE)  # an address on other data says nothing about the file
        if page.data_in(after) and page.is_on_opening_data(after):  # not the visitor's choice, so it stays here
            for key in page.data_keys:
                self._set(page, key, after.get(key))
            before = self.of(page)
        self.change(page, {key: after.get(key) for key in (SOURCE.name, TARGET.name) if _differ(key, before, after)})
        before = self.of(page)
        self.change(page, {key: after.get(key) for key in page.scopes if _differ(key, before, after)})
        self._put_aside[page.name].clear()

    def settle(self, page: Page, query: Mapping[str, str]) -> None:
        """Stores the address that a page has shown. How the file is read is kept even while it shows other data."""
        aside = {} if query.get(SOURCE.name) == FILE else self._within(page, Scope.FILE)
        self._queries[page.name] = aside | dict(query)
        self._visited.add(page.name)

    def use_everywhere(self, source: str) -> None:
        """Makes a sample, or the uploaded file, the data of every page."""
        for page in self.pages.values():
            if SOURCE.name in page.scopes:
                self._follow(page, SOURCE.name, source)

    def forget_columns(self) -> None:
        """Drops the columns and values that were chosen for an uploaded table, when another takes its place."""
        for page in self.pages.values():
            self._put_aside[page.name] = {on: kept for on, kept in self._put_aside[page.name].items() if on[0] != FILE}
            if self._queries[page.name].get(SOURCE.name) == FILE:
                self._drop(page, *_RESETS[SOURCE.name])

    def _follow(self, page: Page, key: str, value: str | None) -> None:
        """Gives a page the data that were chosen elsewhere. It leaves its opening scene, made for other data."""
        query = self._queries[page.name]
        if page.data_in(query) and page.is_on_opening_data(query):
            self._leave_opening(page)
            self._visited.discard(page.name)
        self._set(page, key, value)

    def _leave_opening(self, page: Page) -> None:
        """Drops the settings that the open tab's opening scene made, and keeps those that the visitor has changed."""
        query = self._queries[page.name]
        for key, value in page.opening_scene(query.get(TAB)).items():
            if query.get(key) == value:
                del query[key]

    def _reached(self, page: Page, key: str) -> list[Page]:
        """The pages that a change of `key` on this page reaches, by the key's scope. This page is first."""
        scope = page.scopes[key]
        sharing = (other for other in self.pages.values() if other is not page and other.scopes.get(key) is scope)
        if scope in (Scope.EVERYWHERE, Scope.FILE):
            return [page, *sharing]
        if scope in (Scope.TASK, Scope.TABLE):
            return [page, *(other for other in sharing if other.task == page.task)]
        return [page]

    def _set(self, page: Page, key: str, value: str | None) -> None:
        """Sets one key on one page, or with None removes it.

        Another source or target resets the keys that depend on it. Those of `Scope.TARGET` come back on a return.
        """
        query = self._queries[page.name]
        value = None if (key, value) == (SOURCE.name, SIMULATED) else value
        if query.get(key) == value:
            return
        if key in _RESETS:
            self._put_aside[page.name][self._subject(page)] = self._within(page, Scope.TARGET)
            self._drop(page, *_RESETS[key])
        if value is None:
            query.pop(key, None)
        else:
            query[key] = value
        query.update(self._put_aside[page.name].pop(self._subject(page), {}))

    def _subject(self, page: Page) -> _Subject:
        """What the page is about: its source and its target, which put-aside settings are filed under."""
        source, target = (self._queries[page.name].get(key.name) for key in (SOURCE, TARGET))
        return source, target or self.default_targets.get((page.name, source))

    def _within(self, page: Page, *scopes: Scope) -> dict[str, str]:
        """The page's settings whose keys have one of these scopes."""
        return {key: value for key, value in self._queries[page.name].items() if page.scopes[key] in scopes}

    def _drop(self, page: Page, *scopes: Scope) -> None:
        """Removes the page's settings whose keys have one of these scopes."""
        for key in self._within(page, *scopes):
            del self._queries[page.name][key]


def _differ(key: str, before: Mapping[str, str], after: Mapping[str, str]) -> bool:
    return before.get(key) != after.get(key)
