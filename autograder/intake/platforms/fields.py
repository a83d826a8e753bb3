"""`Last_First_login`, as ILIAS and OpenOlat write it. Each of the three may hold `_` itself."""

import re
from collections.abc import Sequence

_PARTICLE = re.compile(r"v[ao]n|d[aeiou]|de[lnr]|della|d[ao]s|l[aeo]|zu[mr]?|te[nr]|[ae]l", re.IGNORECASE)


def name_and_login(fields: Sequence[str]) -> tuple[str, str]:
    """«First Last» and the login, from at least three fields."""
    # Names are capitalised and logins hardly ever; one that is, such as Anna_Meier, repeats the name.
    named = [n for n, field in enumerate(fields[:-1]) if re.match("[A-Z][a-z]", field) and field not in fields[:n]]
    end = max([1, *named]) + 1
    # Where the surname ends is a guess, but it only decides the order in which the words are shown.
    first = next((n for n in range(end - 1) if not _PARTICLE.fullmatch(fields[n])), end - 2) + 1
    return " ".join([*fields[first:end], *fields[:first]]), "_".join(fields[end:])
