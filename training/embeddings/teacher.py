"""Sentence vectors from the multilingual teacher, cached on disk.

The teacher runs in an interpreter of its own, which has `torch` and `transformers`, because
`transformers` needs an older `tokenizers` than Storyline does.
"""

import hashlib
import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"  # Apache-2.0
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
MOST_TOKENS = 48
BATCH_TOKENS = 2000


def teacher_vectors(texts: Sequence[str], python: Path, cache: Path) -> NDArray[np.float32]:
    """The teacher's vector for each text."""
    request = json.dumps(list(texts)).encode()
    path = cache / f"{hashlib.sha256(REVISION.encode() + request).hexdigest()[:20]}.npy"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        subprocess.run([python, "-P", __file__, path], input=request, check=True)
    return np.load(path).astype(np.float32)


def _encode(texts: list[str]) -> NDArray[np.float16]:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(TEACHER, revision=REVISION)
    model = AutoModel.from_pretrained(TEACHER, revision=REVISION).eval().requires_grad_(False)
    int8 = {torch.nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
    model = torch.ao.quantization.quantize_dynamic(model, int8)  # twice as fast

    tokens = tokenizer(texts, truncation=True, max_length=MOST_TOKENS)["input_ids"]
    lengths = np.array(list(map(len, tokens)))
    vectors = np.zeros((len(texts), model.config.hidden_size), np.float16)
    for length in np.unique(lengths):  # texts of one length need no padding
        rows = np.flatnonzero(lengths == length)
        for batch in np.array_split(rows, 1 + len(rows) * length // BATCH_TOKENS):
            states = model(torch.tensor([tokens[row] for row in batch])).last_hidden_state
            vectors[batch] = states.mean(dim=1).numpy()
    return vectors


if __name__ == "__main__":
    np.save(sys.argv[1], _encode(json.load(sys.stdin)))
