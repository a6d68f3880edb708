"""How users write a choice of categories."""

from storyline.errors import InputError
from storyline.model.categories import Category


def chosen_categories(text: str | None) -> list[str] | None:
    """The GraphQL names of the categories in a list with commas, where "not-" leaves one out.

    >>> chosen_categories("Sport, culture"), len(chosen_categories("not-sport"))
    (['SPORT', 'CULTURE'], 9)
    """
    words = (text or "").lower().replace(",", " ").split()
    if not words:
        return None
    for word in words:
        if word.removeprefix("not-") not in Category:
            raise InputError(
                f'There is no category "{word}"; there is {", ".join(Category)}, and "not-sport" '
                "leaves one out."
            )
    wanted = [word for word in words if word in Category] or list(Category)
    return [word.upper() for word in dict.fromkeys(wanted) if f"not-{word}" not in words]
