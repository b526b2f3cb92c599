"""Short codes for people to read out and type."""

import secrets

# No vowels, so no words; and none of the letters that pass for digits.
_LETTERS = "CDFHJKMNPQRTVWX"


def random_code(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))
