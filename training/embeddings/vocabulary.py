"""The table's tokenizer: the teacher's commonest word pieces, and whole English words."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from huggingface_hub import hf_hub_download
from scipy.sparse import csr_array
from tokenizers import Regex, Tokenizer, models, normalizers, piece_normalizers

from training.embeddings.teacher import REVISION, TEACHER

PIECES = 150_000
LEAST_USES = 5  # of a word in the English sentences
WORD_START = "▁"


def vocabulary(sentences: Mapping[str, Sequence[str]]) -> dict[str, float]:
    """Each piece, in lower case, and the logarithm of its probability."""
    path = hf_hub_download(TEACHER, "tokenizer.json", revision=REVISION)
    with open(path, encoding="utf-8") as file:  # noqa: PTH123
        cased = json.load(file)["model"]["vocab"]
    scores: dict[str, float] = {}
    for piece, score in cased:
        if all(unicodedata.category(c)[0] in "LMN" for c in piece.removeprefix(WORD_START)):
            lower = unicodedata.normalize("NFKC", piece).lower()
            scores[lower] = float(np.logaddexp(scores.get(lower, -np.inf), score))

    polish = token_counts(make_tokenizer(scores), sentences["pl"]).sum(axis=0)[1:]
    kept = set(sorted(scores, key=scores.__getitem__)[-PIECES:])
    kept |= {piece for piece, uses in zip(scores, polish, strict=True) if uses > 1}
    # Every letter, and the commoner Han characters, so that any word can be spelled.
    kept |= {piece for piece in scores if len(piece) == 1 and scores[piece] > -17}
    pieces = {piece: scores[piece] for piece in kept}

    english = Counter(re.findall(r"\b[a-z]+\b", " ".join(sentences["en"]).lower()))
    total = english.total()
    for word, uses in english.items():
        if uses >= LEAST_USES:
            piece = WORD_START + word
            pieces[piece] = max(pieces.get(piece, -np.inf), np.log(uses / total))
    return {piece: round(float(pieces[piece]), 2) for piece in sorted(pieces)}


def make_tokenizer(pieces: Mapping[str, float]) -> Tokenizer:
    """A unigram tokenizer that ignores case and punctuation. Token 0 is any unknown character."""
    tokenizer = Tokenizer(models.Unigram([("<unk>", 0.0), *pieces.items()], unk_id=0))
    spaced = normalizers.Replace(Regex(r"[^\p{L}\p{M}\p{N}]+"), " ")
    tokenizer.normalizer = normalizers.Sequence(
        [normalizers.NFKC(), normalizers.Lowercase(), spaced, normalizers.Strip()]
    )
    tokenizer.piece_normalizer = piece_normalizers.Metaspace()
    return tokenizer


def token_counts(tokenizer: Tokenizer, texts: Sequence[str]) -> csr_array:
    """How often each text holds each token."""
    compiled = tokenizer.compile()
    tokens = [compiled.encode(text, add_special_tokens=False).ids for text in texts]
    columns = np.array([token for row in tokens for token in row], np.int32)
    starts = np.cumsum([0, *map(len, tokens)])
    shape = (len(texts), len(json.loads(tokenizer.to_str())["model"]["vocab"]))
    return csr_array((np.ones(len(columns), np.float32), columns, starts), shape=shape)
