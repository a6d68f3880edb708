"""The categories of news."""

from enum import StrEnum


class Category(StrEnum):
    POLITICS = "politics"
    WORLD = "world"
    BUSINESS = "business"
    TECHNOLOGY = "technology"
    SCIENCE = "science"
    HEALTH = "health"
    SPORT = "sport"
    CULTURE = "culture"
    LIFESTYLE = "lifestyle"
    GENERAL = "general"
