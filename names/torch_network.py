"""The network for training. network.py runs the same weights without torch."""

import torch
from torch import Tensor, nn

from versehue.names.network import Network
from versehue.names.prefixes import PrefixTree

State = list[tuple[Tensor, Tensor]]

_LAYERS = 2
_SYMBOL_WIDTH = 32


class Cell(nn.Module):
    """An LSTM layer with layer normalization (Ba, Kiros and Hinton 2016)."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.gates = nn.Linear(inputs + width, 4 * width, bias=False)
        self.gates_norm = nn.LayerNorm(4 * width)
        self.memory_norm = nn.LayerNorm(width)

    def forward(self, below: Tensor, hidden: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        gates = self.gates_norm(self.gates(torch.cat([below, hidden], dim=1)).float())
        keep, write, show, candidate = gates.chunk(4, dim=1)
        memory = keep.sigmoid() * memory + write.sigmoid() * candidate.tanh()
        return show.sigmoid() * self.memory_norm(memory).tanh(), memory


class TorchNetwork(nn.Module):
    """The score of a character is `output(readout(prefix) * color(features))`."""

    def __init__(self, symbols: int, features: int, width: int, dropout: float = 0) -> None:
        super().__init__()
        self.width = width
        self.embedding = nn.Embedding(symbols, _SYMBOL_WIDTH)
        self.cells = nn.ModuleList(Cell(width if n else _SYMBOL_WIDTH, width) for n in range(_LAYERS))
        self.dropout = nn.Dropout(dropout)
        self.readout = nn.Linear(width, width)
        self.color = nn.ModuleList(nn.Linear(width if n else features, width) for n in range(3))
        self.output = nn.Linear(width, symbols, bias=False)

    def condition(self, features: Tensor) -> Tensor:
        first, second, last = self.color
        gains: Tensor = 1 + last(nn.functional.silu(second(nn.functional.silu(3 * first(features))))).float()
        return gains

    def start(self) -> State:
        return [(torch.zeros(1, self.width), torch.zeros(1, self.width))] * _LAYERS

    def step(self, symbols: Tensor, state: State) -> tuple[Tensor, State]:
        below, after = self.embedding(symbols), []
        for cell, (hidden, memory) in zip(self.cells, state, strict=True):
            after.append(cell(below, hidden, memory))
            below = self.dropout(after[-1][0])
        return self.readout(below).float(), after

    def read(self, tree: PrefixTree) -> Tensor:
        """The readout before each character of each name."""
        state, readouts = self.start(), []
        for parents, symbols in tree.levels:
            rows = torch.from_numpy(parents)
            state = [(hidden.index_select(0, rows), memory.index_select(0, rows)) for hidden, memory in state]
            readout, state = self.step(torch.from_numpy(symbols), state)
            readouts.append(readout)
        return torch.cat(readouts).index_select(0, torch.from_numpy(tree.nodes))

    def character_loss(self, tree: PrefixTree, features: Tensor) -> Tensor:
        """Nats per name with a softmax at each character; `features` has a row for each name of the tree."""
        gains = self.condition(features).index_select(0, torch.from_numpy(tree.owners))
        scores = self.output(self.read(tree) * gains).float()
        return nn.functional.cross_entropy(scores, torch.from_numpy(tree.symbols), reduction="sum") / len(features)

    def name_loss(self, tree: PrefixTree, features: Tensor, answers: Tensor) -> Tensor:
        """Nats per name with one softmax over the names of the tree, each the sum of its characters."""
        parts = self.read(tree) * self.output.weight.index_select(0, torch.from_numpy(tree.symbols))
        names = torch.zeros(tree.owners[-1] + 1, self.width).index_add(0, torch.from_numpy(tree.owners), parts)
        gains = self.condition(features)
        # Scores are large sums that differ by little, which bfloat16 would blur.
        with torch.autocast("cpu", enabled=False):
            return nn.functional.cross_entropy(gains @ names.T, answers)


def from_numpy(network: Network) -> TorchNetwork:
    width, features = network.weights["color.0.weight"].shape
    twin = TorchNetwork(len(network.alphabet), features, width)
    twin.load_state_dict({name: torch.from_numpy(weights) for name, weights in network.weights.items()})
    return twin.eval()
