"""When to slow down, and when to stop, a training that goes in rounds."""

from typing import Any

# The share by which a round must lower the held-out cost to count as a gain, or raise it to count as overfitting.
MARGIN = 0.01
# Training can linger at its random start, which is no sign of convergence. It has left once its cost is this low.
UNDER_WAY = 0.95


class Convergence:
    """Each round with no gain halves the rate, and `patience` of them end the training. So does overfitting."""

    def __init__(self, chance_cost: float, max_rounds: int, patience: int) -> None:
        self.chance_cost = chance_cost
        self.max_rounds = max_rounds
        self.patience = patience
        self.costs: list[float] = []
        self.stalls = 0
        self.has_overfitted = False

    def record(self, held_out_cost: float) -> None:
        lowest = min(self.costs, default=self.chance_cost)
        if lowest < UNDER_WAY * self.chance_cost:
            self.stalls += held_out_cost > (1 - MARGIN) * lowest
            self.has_overfitted = held_out_cost > (1 + MARGIN) * lowest
        else:
            # With very little text, it may never beat chance before it learns the text by heart.
            self.has_overfitted = held_out_cost > self.chance_cost / UNDER_WAY
        self.costs.append(held_out_cost)

    @property
    def rate_share(self) -> float:
        return 0.5**self.stalls

    @property
    def has_converged(self) -> bool:
        return self.stalls >= self.patience or self.has_overfitted

    @property
    def is_over(self) -> bool:
        return self.has_converged or len(self.costs) >= self.max_rounds

    @property
    def progress(self) -> str:
        ending = ", converged" if self.has_converged else ""
        return f"round {len(self.costs)}, held-out cost {self.costs[-1]:.4f}{ending}"

    def notes(self) -> dict[str, Any]:
        return {"held_out_costs": self.costs, "converged": self.has_converged}
