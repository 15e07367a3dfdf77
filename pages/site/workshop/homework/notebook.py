"""What a student's browser remembers of one homework."""

import secrets

from ..memory import Memory
from .hand_in import Work
from .terms import Homework

_GUESS = "guess-"  # how `alone` starts the name of each guess


class Notebook(Memory):
    """A part of the browser's memory, so that a homework's guesses don't mix with those of any other."""

    def __init__(self, memory: Memory, homework: Homework) -> None:
        super().__init__()
        self._memory, self._homework, self._prefix = memory, homework, f"{homework.code}:"

    def get(self, name: str) -> str:
        return self._memory.get(self._prefix + name)

    def set(self, name: str, text: str) -> None:
        self._memory.set(self._prefix + name, text)

    def work(self) -> Work | None:
        """The student's name and guesses as this browser has them, or None until they have given their name."""
        if not self.get("student"):
            return None
        guesses = self._memory.starting_with(self._prefix + _GUESS)
        return Work(homework=self._homework, student=self.get("student"), name=self.get("name"), guesses=guesses)

    def begin(self, name: str) -> None:
        """Starts the homework under this name, with a new random id for the student."""
        self.take_over(Work(homework=self._homework, student=secrets.token_hex(8), name=name, guesses={}))

    def take_over(self, work: Work) -> None:
        """Writes work from the server or a hand-in file into the browser. Newly answered steps start revealed."""
        self.set("student", work.student)
        self.set("name", work.name)
        for step, guess in work.guesses.items():
            self.set(_GUESS + step, guess)
            self.set(f"stage-{step}", self.get(f"stage-{step}") or "reveal")

    def clear(self) -> None:
        for name in self._memory.starting_with(self._prefix):
            self.set(name, "")
