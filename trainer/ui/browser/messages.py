"""What a page may send. `step` is the step that the page showed, and `after` the seconds for which it had shown it."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

Short = Annotated[str, Field(max_length=100)]


class BadMessage(ValueError):
    """No page of ours sends this."""


class Hello(BaseModel):
    type: Literal["hello"]
    # Where the browser says that it was before a reload.
    child: Short | None = None
    sitting: Short | None = None
    tablet: Annotated[str, Field(pattern="^[0-9a-z]{0,20}$")] = ""  # its own name for itself, the same after a reload
    touch: bool = False
    still: bool = False  # the device asks for less motion


class Resume(BaseModel):
    """The corner has been closed."""

    type: Literal["resume"]


class Timed(BaseModel):
    step: int
    after: Annotated[float, Field(ge=0, le=1e8)]


class Key(Timed):
    """From a keyboard."""

    type: Literal["key"]
    key: Short
    letter: Annotated[str, Field(min_length=1, max_length=1)] | None = None


class Tap(Timed):
    type: Literal["tap"]
    key: Short
    touch: bool = False
    repeated: bool = False


class Focus(Timed):
    type: Literal["focus"]
    key: Short


class TypedText(Timed):
    type: Literal["text"]
    text: Annotated[str, Field(max_length=1000)]


class Tick(Timed):
    type: Literal["tick"]


class Spoken(Timed):
    type: Literal["spoken"]
    number: int


Received = Hello | Resume | Key | Tap | Focus | TypedText | Tick | Spoken
_READER: TypeAdapter[Received] = TypeAdapter(Annotated[Received, Field(discriminator="type")])


def read(message: object) -> Received:
    try:
        return _READER.validate_python(message)
    except ValidationError as error:
        raise BadMessage(error.errors(include_input=False)[0]["msg"]) from None
