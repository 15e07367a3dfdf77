"""For each lesson: its settings, and the numbers that they lead to. Scenes draw nothing."""

from importlib import import_module

from pages.ui.links.link import Link


def figures(link: Link) -> dict[str, float]:
    """The headline numbers of the lesson that a link opens."""
    scene = import_module(f"pages.lessons.{link.page.name}.scene").build(link)
    return {name: float(value) for name, value in scene.figures.items()}
