"""What the bodies of all requests and responses have in common."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictFloat, StrictInt

from upcard.seeds import MAX_SEED

Text = Annotated[str, Field(max_length=200)]
Seed = Annotated[StrictInt | None, Field(ge=0, le=MAX_SEED, description="Default: a new one.")]
Settings = Annotated[
    dict[Text, Text | StrictBool | StrictInt | StrictFloat | None],
    Field(max_length=100, description="A `preset`, and rules by name, as in a rules file."),
]


class RequestBody(BaseModel):
    """A request's body. A misspelt key is refused, where it would else be passed over."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Move(RequestBody):
    step: StrictInt = Field(description="The table's `step` as last seen. Any other gets 409.")


class TableMove(Move):
    action: str = Field(description="`bot` has the bot that is to act make one move.")


class TableState(BaseModel):
    """`news` tells in sentences what the move just made led to."""

    id: str = ""
    step: int = 0
    news: list[str] = []

    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


class Answer(BaseModel):
    """An answer about a table, which holds for this `step` of it."""

    step: int


class Refusal(BaseModel):
    """Why a request was refused, in words that are fit to show.

    `fields` are the settings at fault: a rule's key, or a path such as `counting.spread.0`.
    `template` is the `detail` with those in braces, for a form to put its labels in their place.
    """

    detail: str
    fields: list[str] = []
    template: str = ""
