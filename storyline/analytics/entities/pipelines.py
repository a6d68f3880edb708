"""Finding names: with our tagger, or with a spaCy pipeline that the user names."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

lazy from spacy.language import Language

from storyline.analytics.entities.tokens import tagger_tokens
from storyline.errors import InputError
from storyline.model import EntityType
lazy from storyline.analytics.entities.tagger import WEIGHTS, Network

_BATCH = 128  # texts; few, so that the network's matrices stay in the processor's cache

# The labels of spaCy's published pipelines. The rest, such as dates and amounts, are not names.
_LABELS = {
    EntityType.PERSON: "PER PERSON PRS PS PERSNAME",
    EntityType.ORGANIZATION: "ORG ORGANIZATION ORGANISATION OG ORGNAME GPE_ORG",
    EntityType.PLACE: "LOC LOCATION PLACE GPE GPE_LOC FAC FACILITY LC PLACENAME GEOGNAME",
    EntityType.OTHER: "MISC OTHER NORP NAT_REL_POL EVENT EVT EVN PRODUCT PROD WORK_OF_ART WRK LAW",
}
TYPES = {label: type for type, labels in _LABELS.items() for label in labels.split()}


class Occurrence(NamedTuple):
    """A name at `text[start:end]`."""

    start: int
    end: int
    type: EntityType


def find_names(texts: Iterable[str], pipeline: str | None = None) -> Iterator[list[Occurrence]]:
    """The names in each text, in order."""
    return _piped(texts, pipeline) if pipeline else _tagged(iter(texts))


def _tagged(texts: Iterator[str]) -> Iterator[list[Occurrence]]:
    while batch := [tagger_tokens(text) for text in islice(texts, _BATCH)]:
        tagged = _network().tag([[token[0] for token in tokens] for tokens in batch])
        for tokens, spans in zip(batch, tagged, strict=True):
            yield [
                Occurrence(tokens[start].start(), tokens[end - 1].end(), TYPES[label])
                for start, end, label in spans
            ]


@cache
def _network() -> Network:
    return Network(WEIGHTS)


def _piped(texts: Iterable[str], pipeline: str) -> Iterator[list[Occurrence]]:
    for doc in load_pipeline(pipeline).pipe(texts):
        yield [
            Occurrence(span.start_char, span.end_char, type)
            for span in doc.ents
            if (type := TYPES.get(span.label_.upper()))
        ]


@cache
def load_pipeline(name: str) -> Language:
    """The installed spaCy pipeline or the folder of that name."""
    try:
        import spacy
    except ImportError:
        raise InputError(
            f'The pipeline "{name}" needs spaCy; install Storyline\'s extra `spacy`, '
            "or name none to use the built-in one."
        ) from None

    try:
        nlp = spacy.load(name)
    except Exception as error:  # loading runs the pipeline's own code, which may raise anything
        cause = str(error).strip().partition("\n")[0].partition(". ")[0] or type(error).__name__
        raise InputError(
            f'The spaCy pipeline "{name}" cannot be loaded ({cause}); install it, '
            "give the path of its folder, or name none to use the built-in one."
        ) from error
    finders = [each for each in nlp.pipe_names if _finds_names(nlp, each)]
    if not finders:
        raise InputError(
            f'The spaCy pipeline "{name}" finds no entities; choose one with an "ner" component.'
        )
    if finders == ["ner"]:  # a ruler's patterns might read tags or lemmas, but "ner" does not
        unused = {"tagger", "morphologizer", "parser", "attribute_ruler", "lemmatizer"}
        nlp.select_pipes(disable=unused.intersection(nlp.pipe_names))
    return nlp


def _finds_names(nlp: Language, component: str) -> bool:
    meta = nlp.get_pipe_meta(component)
    # A component that declares nothing may well set entities.
    undeclared = not meta.assigns and meta.factory != "attribute_ruler"
    return undeclared or "doc.ents" in meta.assigns or meta.factory == "span_ruler"
