"""Problems for pencil and calculator, with new numbers each time.

Each lesson has a module of generators, such as `practice.ridge`. A generator takes an `rng` and returns a `Problem`;
its docstring is the question.
"""

from ._problem import Problem, generator

__all__ = ["Problem", "generator"]
