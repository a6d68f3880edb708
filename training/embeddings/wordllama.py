"""WordLlama's table (Lee Miller, MIT), read from its wheel, which need not be installed."""

from pathlib import Path
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load
from tokenizers import Tokenizer


def read_wordllama(wheel: Path) -> tuple[Tokenizer, NDArray[np.float32]]:
    with ZipFile(wheel) as files:
        config = files.read("wordllama/tokenizers/l2_supercat_tokenizer_config.json")
        weights = load(files.read("wordllama/weights/l2_supercat_256.safetensors"))
    return Tokenizer.from_str(config.decode()), weights["embedding.weight"].astype(np.float32)
