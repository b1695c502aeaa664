"""Training for Collobert and Weston's ranking network, until its cost on held-out sentences levels off.

Word vectors take plain gradient steps. AdaGrad, which suits the dense layers, would give a rare word steps as long
as a frequent one's, and leave its vector mostly noise.
"""

import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from verbspace.data.convergence import Convergence
from verbspace.data.kernels import add_multiple, kernel
from verbspace.data.space import WordVectors
from verbspace.settings.vectors import Nlm
from verbspace.vectors.nlm_examples import BATCH, Examples
from verbspace.vectors.nlm_network import Network, Windows, gradients
from verbspace.vectors.stream import Stream
from verbspace.vectors.windows import Spool

DENSE_RATE = 0.1
# Of a network that gives every window the same score.
CHANCE_COST = 1


@kernel
def _step_words(words: np.ndarray, touched: np.ndarray, gradient: np.ndarray, rate: float) -> None:
    for row, word in enumerate(touched):
        add_multiple(words[word], np.float32(-rate), gradient[row])


def _initial_network(words: int, settings: Nlm, random: np.random.Generator) -> Network:
    def uniform(scale: float, *shape: int) -> np.ndarray:
        return random.uniform(-scale, scale, shape).astype(np.float32)

    inputs = settings.window * settings.dimensions
    return Network(
        # The last vector is the padding's.
        words=uniform(0.05, words + 1, settings.dimensions),
        context_weights=uniform(inputs**-0.5, settings.hidden, inputs - settings.dimensions),
        target_weights=uniform(inputs**-0.5, settings.hidden, settings.dimensions),
        bias=uniform(0.5, settings.hidden),
        scorer=uniform(settings.hidden**-0.5, settings.hidden),
    )


class Trainer:
    def __init__(self, network: Network, settings: Nlm) -> None:
        self.network = network
        self.corruptions = settings.corruptions
        self.word_rate = settings.rate / settings.corruptions
        self.dense_squares = [np.ones_like(part) for part in network[1:]]

    def learn(self, batches: Iterable[Windows], rate_share: float) -> None:
        for windows in batches:
            _, gradient = gradients(self.network, windows, self.corruptions)
            _step_words(self.network.words, windows.words(), gradient.words, rate_share * self.word_rate)
            for part, squares, change in zip(self.network[1:], self.dense_squares, gradient[1:], strict=True):
                squares += change * change
                part -= rate_share * DENSE_RATE * change / np.sqrt(squares)

    def cost(self, batches: Iterable[Windows]) -> float:
        return float(np.mean([gradients(self.network, windows, self.corruptions)[0] for windows in batches]))


def train(stream: Stream, scratch: Path, settings: Nlm) -> tuple[WordVectors, dict[str, Any]]:
    random = np.random.default_rng(settings.seed)
    trainer = Trainer(_initial_network(len(stream.words), settings, random), settings)
    examples_a_round = min(settings.round_examples, int(stream.counts.sum()))
    spool = Spool(stream, scratch)
    convergence = Convergence(CHANCE_COST, settings.max_rounds, settings.patience)
    with spool.file:
        examples = Examples(spool, stream.counts, settings, random)
        held_out = examples.held_out()
        batches = examples.without_end()
        while not convergence.is_over:
            before_round = trainer.network.words.copy()
            trainer.learn(islice(batches, 1 + examples_a_round // BATCH), convergence.rate_share)
            convergence.record(trainer.cost(held_out))
            print(f"NLM: {convergence.progress}", file=sys.stderr)
    words = before_round if convergence.has_overfitted else trainer.network.words
    return WordVectors(stream.words, words[:-1]), convergence.notes()
