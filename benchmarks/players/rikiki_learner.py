"""Gradients and an optimiser for the Rikiki networks, which are too small to be worth a framework."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bot.computer.rikiki.policy import Policy
from bot.computer.rikiki.tables import Array


class Step(NamedTuple):
    layer: Array
    inputs: Array
    outputs: Array
    rectified: bool


class Optimiser:
    """SOAP: Adam, run in the eigenbasis of one layer's gradients."""

    def __init__(self, layer: Array) -> None:
        self.layer = layer
        self.gradient = np.zeros_like(layer)
        self._mean, self._square = np.zeros_like(layer), np.zeros_like(layer)
        self._covariances = [np.zeros((size, size)) for size in layer.shape]
        self._bases: list[Array] = []
        self._steps = 0

    def step(self, rate: float) -> None:
        gradient = self.gradient
        for covariance, side in zip(self._covariances, (gradient, gradient.T), strict=True):
            covariance += 0.01 * (side @ side.T - covariance)
        if self._steps % 40 == 0 or self._steps < 40:
            self._bases = [np.linalg.eigh(matrix)[1].astype(np.float32) for matrix in self._covariances]
        self._steps += 1
        left, right = self._bases
        self._mean += 0.05 * (gradient - self._mean)
        self._square += 0.01 * ((left.T @ gradient @ right) ** 2 - self._square)
        spread = np.sqrt(self._square / (1 - 0.99**self._steps))
        direction = (left.T @ self._mean @ right / (spread + 1e-7)).clip(-1, 1)
        self.layer -= rate * (left @ direction @ right.T + 0.01 * self.layer)
        gradient[:] = 0


class Learner(Policy):
    """A policy that remembers what it computed, so that its layers can be corrected, last one first."""

    def __init__(self, widths: dict[str, tuple[int, ...]], rng: np.random.Generator) -> None:
        weights = {}
        for stack, sizes in widths.items():
            for depth, (inputs, outputs) in enumerate(pairwise(sizes)):
                is_output = depth == len(sizes) - 2 and not stack.endswith("suit")
                scale = (0.1 if is_output else 1) / np.sqrt(inputs)
                weights[f"{stack}.{depth}"] = rng.normal(0, scale, (inputs + 1, outputs))
        super().__init__(weights)
        self.tape: list[Step] = []
        self._optimisers = {id(layer): Optimiser(layer) for stack in self.stacks.values() for layer in stack}

    def apply(self, layer: Array, inputs: Array, rectify: bool) -> Array:
        outputs = super().apply(layer, inputs, rectify)
        self.tape.append(Step(layer, inputs, outputs, rectify))
        return outputs

    def unwind(self, stack: str, slope: Array) -> Array:
        """Takes the loss's slope at the outputs of the stack last run, and gives it at the inputs."""
        slope = slope.astype(np.float32, copy=False)
        for _ in self.stacks[stack]:
            layer, inputs, outputs, rectified = self.tape.pop()
            if rectified:
                slope = slope * (outputs > 0)
            gradient = self._optimisers[id(layer)].gradient
            gradient[:-1] += inputs.T @ slope
            gradient[-1] += np.ones(len(slope), np.float32) @ slope
            slope = np.dot(slope, layer[:-1].T)
        return slope

    def step(self, rate: float) -> None:
        for optimiser in self._optimisers.values():
            optimiser.step(rate)

    def weights(self) -> dict[str, Array]:
        return {
            f"{stack}.{depth}": layer.astype(np.float16)
            for stack, layers in self.stacks.items()
            for depth, layer in enumerate(layers)
        }
