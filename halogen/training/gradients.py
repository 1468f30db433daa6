"""Reverse-mode differentiation of the few operations that the network uses."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

from halogen.ranker.network import Indexes, Sums

Matrix: TypeAlias = NDArray[np.float32]
_Input: TypeAlias = tuple["Variable", Callable[[Matrix], Matrix]]
"""A variable that a result was made from, and how the result's gradient gives that variable's."""


class Variable:
    """A matrix that remembers what it was made from. `tape` lists the results of one computation, in order."""

    __array_ufunc__ = None  # So that `array @ variable` comes to __rmatmul__.

    def __init__(self, value: Matrix, tape: list["Variable"], inputs: tuple[_Input, ...] = ()) -> None:
        self.value = value
        self.gradient: Matrix | None = None
        self._tape = tape
        self._inputs = inputs

    def __add__(self, other: "Variable") -> "Variable":
        def for_other(gradient: Matrix) -> Matrix:
            return gradient if gradient.shape == other.value.shape else gradient.sum(axis=0, keepdims=True)

        return self._result(self.value + other.value, (self, lambda gradient: gradient), (other, for_other))

    def __mul__(self, factors: Matrix) -> "Variable":
        return self._result(self.value * factors, (self, lambda gradient: gradient * factors))

    def __matmul__(self, other: "Variable") -> "Variable":
        inputs = (self, lambda gradient: gradient @ other.value.T), (other, lambda gradient: self.value.T @ gradient)
        return self._result(self.value @ other.value, *inputs)

    def __rmatmul__(self, constant: Sums | Matrix) -> "Variable":
        matrix = sparse(constant, len(self.value)) if isinstance(constant, Sums) else constant
        return self._result(matrix @ self.value, (self, lambda gradient: matrix.T @ gradient))

    def __getitem__(self, rows: Indexes) -> "Variable":
        ones = np.ones(len(rows), np.float32)
        scatter = csc_array((ones, rows, np.arange(len(rows) + 1)), shape=(len(self.value), len(rows)))
        return self._result(self.value[rows], (self, lambda gradient: scatter @ gradient))

    def clip(self, least: float) -> "Variable":
        """No value below `least`."""
        return self._result(np.maximum(self.value, least), (self, lambda gradient: gradient * (self.value > least)))

    def pass_back(self) -> None:
        """Adds this result's share to the gradient of each of its inputs."""
        if self.gradient is not None:
            for source, share in self._inputs:
                gradient = share(self.gradient)
                source.gradient = gradient if source.gradient is None else source.gradient + gradient

    def _result(self, value: Matrix, *inputs: _Input) -> "Variable":
        self._tape.append(Variable(value, self._tape, inputs))
        return self._tape[-1]


def backpropagate(tape: list[Variable]) -> None:
    """From the gradients set on the final results, gives every variable its own. Empties the tape."""
    while tape:
        tape.pop().pass_back()


def sparse(sums: Sums, columns: int) -> Any:
    """The same matrix in SciPy's form, which multiplies much faster."""
    weights = np.ones(len(sums.members), np.float32) if sums.weights is None else sums.weights
    return csr_array((weights, sums.members, sums.bounds), shape=(len(sums.bounds) - 1, columns))
