"""What names several entities together, in GraphQL."""

import strawberry

from storyline.analytics.entities.sentences import naming_all
from storyline.api.execution.context import Info
from storyline.api.schema.entities.types import Entity
from storyline.api.schema.fields import about, build, resolver
from storyline.api.schema.paging import After, Connection, First, connect, page_size
from storyline.api.schema.stories.articles import Article
from storyline.api.schema.stories.chains import Chain
from storyline.graph.queries import articles, chains, together
from storyline.graph.queries.listing import Span, pages

_ARTICLES_AT_ONCE = 200


@strawberry.type(description="A headline or a sentence that names some entities together.")
class Sentence:
    text: str = about("As the article has it.")
    article: Article = about("The article.")


@strawberry.type(description="The news that names all of some entities.")
class Together:
    entities: list[Entity] = about("What the names were taken to mean, in their order.")
    collection: strawberry.Private[str | None]
    during: strawberry.Private[Span]

    @resolver("The articles that name them all, newest first.")
    async def articles(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[Article]:
        found = together.articles_naming(self._ids())
        listing = articles.narrowed(found, self.collection, self.during)
        return await connect(info, Article, listing, first, after)

    @resolver("The chains that involve them all, first those in which they weigh most.")
    async def chains(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[Chain]:
        listing = chains.narrowed(together.chains_naming(self._ids()), self.collection, self.during)
        return await connect(info, Chain, listing, first, after)

    @resolver("The sentences that name them all, newest first. `during` reaches earlier ones.")
    async def sentences(self, info: Info, first: First = None) -> list[Sentence]:
        texts = together.texts_naming(self._ids())
        listing = articles.narrowed(texts, self.collection, self.during)
        found: list[Sentence] = []
        wanted, cursor = page_size(first), None
        while len(found) < wanted:
            page = await info.context.load(pages, "", listing, _ARTICLES_AT_ONCE, cursor) or []
            for _, row in page:
                passages = row["title"], row["summary"] or "", row["text"] or ""
                found += [
                    Sentence(text=text, article=build(Article, row))
                    for text in naming_all(passages, row["names"])
                ]
            if len(page) < _ARTICLES_AT_ONCE:
                break
            cursor = page[-1][0]
        return found[:wanted]

    def _ids(self) -> list[str]:
        return [entity.id for entity in sorted(self.entities, key=lambda e: e.article_count)]
