"""Where a number is, which decides whether it may be texted or rung."""

from functools import lru_cache

import phonenumbers


@lru_cache(maxsize=50_000)
def country(number: str) -> str | None:
    """A number's country. +1 is not all one: it includes Caribbean codes that cost far more."""
    try:
        parsed = phonenumbers.parse(number)
    except phonenumbers.NumberParseException:
        return None
    if not (number[1:].isdigit() and phonenumbers.is_possible_number(parsed)):
        return None
    # An area code newer than the library's data counts as the dialling code's main country.
    return phonenumbers.region_code_for_number(parsed) or phonenumbers.region_code_for_country_code(
        parsed.country_code or 0
    )
