"""Lets a result show itself in a notebook, as the tables and pictures of its report.

The reports are the layer above every result, so they are imported only when one is shown.
"""


class Displayable:
    """A base class for a result that `upcard.reports.notebook.report_of` knows."""

    __slots__ = ()

    def to_markdown(self) -> str:
        """Its words and tables as Markdown."""
        return self._shown_as("markdown")

    def _repr_html_(self) -> str:
        return self._shown_as("html")

    def __repr__(self) -> str:
        """The report as text, for a dataclass with `repr=False`."""
        return self._shown_as("text")

    def _shown_as(self, kind: str) -> str:
        from upcard.reports.notebook import shown_as

        return shown_as(self, kind)
