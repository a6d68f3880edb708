"""The category that an article's publisher gave it, from the sections in its address."""

from urllib.parse import urlsplit

from storyline.model.categories import Category

_SECTIONS = {
    Category.POLITICS: "politics politique politik politica polityka elections wybory",
    Category.BUSINESS: "business economy markets finance investing money personal-finance economie "
    "economia wirtschaft biznes gospodarka finanse gielda pieniadze",
    Category.TECHNOLOGY: "technology tech computing phones gadgets games gaming technologie "
    "tecnologia",
    Category.SCIENCE: "science sciences environment climate climate-environment space ciencia "
    "wissenschaft nauka",
    Category.HEALTH: "health global-health sante salud gesundheit zdrowie",
    Category.SPORT: "sport sports football soccer tennis cricket golf rugby-union boxing "
    "motorsport deportes pilka-nozna tenis lekkoatletyka siatkowka",
    Category.CULTURE: "culture entertainment arts artanddesign film films movies music books stage "
    "tv-and-radio tvshowbiz pop-culture cultura kultur kultura kultura-i-styl",
    Category.LIFESTYLE: "lifestyle lifeandstyle travel food recipes fashion femail",
}
_CATEGORIES = {name: category for category, names in _SECTIONS.items() for name in names.split()}


def sections(url: str | None) -> list[str]:
    """The parts of an address's path before the last, in lower case."""
    return urlsplit(url or "").path.lower().strip("/").split("/")[:-1]


def section_category(url: str | None) -> Category | None:
    """The category of the first section that names one. "World" and "US" say only where.

    >>> section_category("https://example.org/news/sports/cup-final").value
    'sport'
    >>> section_category("https://example.org/world/health")
    """
    return next(filter(None, map(_CATEGORIES.get, sections(url))), None)
