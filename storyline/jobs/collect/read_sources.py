"""Read files, folders, archives and addresses, each on the clock of the collection it goes to."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from storyline.errors import InputError
from storyline.ingest import Reading, ReadOptions, documents, read_document, sources
from storyline.ingest.document import Document


def read_all(
    targets: Iterable[str],
    collection: str | None,
    options: ReadOptions,
    zones: Mapping[str, str],
    progress: Callable[[str, int, int], None],
    failures: list[InputError],
) -> Iterator[Reading]:
    """What can be read; `failures` gets why the rest cannot. `zones` has collections' zones."""

    def options_for(name: str | None) -> ReadOptions:
        return replace(options, timezone=zones.get(name or "", options.timezone))

    def read(document: Document) -> Reading:
        reading = read_document(document, options_for(collection))
        # Only now do we know where it goes by default, and so on which clock to read it.
        if options_for(collection or reading.collection) != options_for(collection):
            reading = read_document(document, options_for(reading.collection))
        return replace(reading, collection=collection or reading.collection)

    found = sources(targets)
    for done, source in enumerate(found):
        progress("Reading", done, len(found))
        try:
            for document in documents(source):
                try:
                    yield read(document)
                except InputError as error:
                    failures.append(error)
        except InputError as error:
            failures.append(error)
