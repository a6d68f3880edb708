"""A backup made by release 0.1.0 opens whole. `release_0_1_0/make.sh` says how it was made."""

import gzip
import json
import re
import shutil
from pathlib import Path

from storyline.cli.serve import SAMPLE
from storyline.jobs.pipeline.context import open_context
from storyline.jobs.pipeline.runner import run_pending_stages

RELEASE = Path(__file__).with_name("release_0_1_0")


def unordered(answer):
    """Salience may reorder a list from one release to the next."""
    match answer:
        case dict():
            return {key: unordered(value) for key, value in answer.items()}
        case list():
            return sorted(map(unordered, answer), key=json.dumps)
    return answer


def lone_chains(answer):
    """The article of each chain that has only one, unless a correction put it there."""
    corrected = [each["article"]["id"] for each in answer["corrections"] if each["article"]]
    return {
        chain["id"]: articles[0]["id"]
        for chain in answer["sample"]["nodes"]
        if len(articles := chain["articles"]["nodes"]) == 1 and articles[0]["id"] not in corrected
    }


def without(answer, articles):
    """The answer less these articles, the chains that they leave empty, and counts of chains."""
    chains = {
        chain["id"]: kept
        for chain in answer["sample"]["nodes"]
        if (kept := [each for each in chain["articles"]["nodes"] if each["id"] not in articles])
    }
    collections = [each | {"chainCount": None} for each in answer["collections"]]
    return answer | {"sample": chains, "collections": collections}


def sample_of_the_release(folder):
    """The sample news, less the rows that its table has gained since."""
    stored = gzip.decompress((RELEASE / "backup.gz").read_bytes()).decode()
    table = shutil.copytree(SAMPLE, folder) / "newspapers.csv"
    header, *rows = table.read_text("utf-8").splitlines()
    kept = [row for row in rows if re.search(r"https://[^,?]+", row)[0] in stored]
    table.write_text("\n".join([header, *kept]), "utf-8")
    return folder


def test_its_ids_corrections_and_decisions_outlast_restore_ingest_and_rebuild(news, cli):
    questions = (RELEASE / "questions.graphql").read_text("utf-8")
    answers = unordered(json.loads((RELEASE / "answers.json").read_text("utf-8"))["data"])

    for command in (
        ("restore", RELEASE / "backup.gz"),
        ("ingest", sample_of_the_release(news.folder / "sample"), "--collection", "sample"),
        ("ingest", RELEASE / "front-pages.csv", "--collection", "pages"),
        ("rebuild",),
    ):
        for step in command, ("check",):
            code, *printed = cli(*step)
            assert code == 0, (command, printed)
        found = unordered(news.ask(questions))
        if command == ("rebuild",):  # which tracks again, and may find a story for a lone article
            lone = lone_chains(answers)
            assert all(news.ask(f'{{ node(id: "{id}") {{ id }} }}')["node"] for id in lone)
            found, answers = (without(each, set(lone.values())) for each in (found, answers))
        assert found == answers, command


def test_its_articles_get_languages_and_its_chains_the_vectors_of_the_new_table(news, cli):
    vectors = "MATCH (d:Document) RETURN d.chain AS chain, d.meaning AS meaning ORDER BY chain"
    cli("restore", RELEASE / "backup.gz")
    languages = news.graph.read("MATCH (a:Article) RETURN DISTINCT a.language AS language")
    assert languages == [{"language": "en"}]

    migrated = news.graph.read(vectors)
    with news.graph.transaction() as run:
        run("MATCH (c:Collection) REMOVE c.documentsRevision")
    with open_context(news.graph) as context:
        run_pending_stages(context)
    assert migrated
    assert migrated == news.graph.read(vectors)
