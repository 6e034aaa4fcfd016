"""The options of a shortcut, and those that hold a list."""

import re
from collections.abc import Mapping

from bot.table.menus import Suggestion

Options = Mapping[str, str]


def remarked(items: str, remark: object) -> Suggestion:
    """A suggested list, after whose label another item can be typed."""
    return Suggestion(f"{items} [{remark}]", items)


def unremarked(text: str) -> str:
    return re.sub(r"\[[^\]]*\]?", "", text)
