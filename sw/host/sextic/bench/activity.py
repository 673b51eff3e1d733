"""What the accelerator does in each cycle of an operation."""

from collections import Counter
from collections.abc import Sequence

_DATAPATH = "accelerator.core.datapath"
SIGNALS = [
    f"{_DATAPATH}.{name}"
    for name in (
        "multiplier.scheduler.active",
        "io_instructions_valid",
        "io_instructions_ready",
        "io_instructions_payload_forMultiplier",
        "conflict",
        "multiplier_io_hazard_conflict",
    )
]
# What the issue stage does, by the keys of `sextic profile --json`.
STATES = {
    "idle": "has no instruction from the processor",
    "issuing": "issues an instruction",
    "awaiting_product": "waits for a product",
    "awaiting_sum": "waits for a sum or the flag",
    "awaiting_multiplier": "waits for the multiplier",
    "awaiting_adder": "waits for the adder or for data",
}


def _issue_state(combination: int) -> str:
    _, valid, ready, multiplies, conflict, on_product = (
        combination >> bit & 1 for bit in range(len(SIGNALS))
    )
    if not valid:
        return "idle"
    if ready:
        return "issuing"
    if conflict:
        return "awaiting_product" if on_product else "awaiting_sum"
    return "awaiting_multiplier" if multiplies else "awaiting_adder"


def summarise(counts: Sequence[int]) -> tuple[int, dict[str, int]]:
    """The cycles in which the multiplier works, and all cycles by the state of the issue stage."""
    states: Counter[str] = Counter()
    for combination, cycles in enumerate(counts):
        states[_issue_state(combination)] += cycles
    return sum(counts[1::2]), dict(states.most_common())
