"""A plain network in PyTorch. `sevenstud.bots.pro.network` is the same in NumPy."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import linear
from torch.optim import Adam, Muon, Optimizer
from torch.overrides import TorchFunctionMode

from sevenstud.bots.pro.network import Network
from sevenstud.kernels.arrays import Array

# Where the processor multiplies in 16 bits, that is more than twice as quick.
WORKING = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
_NEVER = -1e9


class WorkingPrecision(TorchFunctionMode):
    """Muon asks for 16 bits on any processor. Where they are emulated, that doubles a step."""

    def __torch_function__(
        self, function: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        if function is Tensor.bfloat16:
            return args[0].to(WORKING, copy=True)
        return function(*args, **kwargs or {})


class Layers(nn.Module):
    """The last layer starts at zero, so that all moves start alike."""

    def __init__(self, widths: Sequence[int]) -> None:
        super().__init__()
        first = [torch.randn(outs, ins) * ins**-0.5 for ins, outs in pairwise(widths)]
        first[-1].zero_()
        self.weights = nn.ParameterList(first)
        self.biases = nn.ParameterList([torch.zeros(width) for width in widths[1:]])

    @staticmethod
    def of(network: Network) -> "Layers":
        layers = Layers([len(network.centre), *[len(biases) for _, biases in network.layers]])
        for number, (weights, biases) in enumerate(network.layers):
            layers.weights[number].data.copy_(torch.tensor(weights.T))
            layers.biases[number].data.copy_(torch.tensor(biases))
        return layers

    def as_arrays(self) -> tuple[tuple[Array, Array], ...]:
        pairs = zip(self.weights, self.biases, strict=True)
        return tuple([(w.detach().numpy().T.copy(), b.detach().numpy().copy()) for w, b in pairs])

    def working_copy(self) -> list[tuple[Tensor, Tensor]]:
        """Return the layers at the precision that `forward` works in. Gradients flow back."""
        *hidden, last = zip(self.weights, self.biases, strict=True)
        return [*[(weights.to(WORKING), biases.to(WORKING)) for weights, biases in hidden], last]


def forward(layers: list[tuple[Tensor, Tensor]], values: Tensor) -> Tensor:
    for weights, biases in layers[:-1]:
        values = linear(values, weights, biases).relu_()
    return linear(values.float(), *layers[-1])


def log_chances(policy: list[tuple[Tensor, Tensor]], inputs: Tensor, mask: Tensor) -> Tensor:
    return forward(policy, inputs).masked_fill(~mask, _NEVER).log_softmax(dim=1)


def optimisers(layers: Layers, momentum: float, weight_decay: float) -> list[Optimizer]:
    """Muon for the hidden layers' weights, and Adam for the rest."""
    *hidden, last = layers.weights
    muon = Muon(
        hidden, momentum=momentum, weight_decay=weight_decay, adjust_lr_fn="match_rms_adamw"
    )
    return [muon, Adam([last, *layers.biases], betas=(momentum, 0.99))]


def step_at(pair: list[Optimizer], rate: float) -> None:
    for optimiser in pair:
        optimiser.param_groups[0]["lr"] = rate
        with WorkingPrecision():
            optimiser.step()
        optimiser.zero_grad()
