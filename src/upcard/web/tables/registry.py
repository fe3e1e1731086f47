"""Each game's table in the browser, by the game's name."""

from typing import Any

from upcard.web.tables.base import BrowserTable
from upcard.web.tables.blackjack import BlackjackTable
from upcard.web.tables.judgement import JudgementTable
from upcard.web.tables.pot import PotTable

BROWSER_TABLES: dict[str, type[BrowserTable[Any, Any, Any]]] = {
    "blackjack": BlackjackTable,
    "pot": PotTable,
    "judgement": JudgementTable,
}
