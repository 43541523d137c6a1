"""The pig that each child picks as their own: one of ten hats on one of four skins."""

from functools import lru_cache

from content.i18n import N_, _
from content.shop import things
from content.sprites import Sprite, palette, sprite

# By hat. A child who gives no name is called so, until a grown-up renames them.
NAMES = (
    N_("Crown"), N_("Cap"), N_("Bow"), N_("Blossom"), N_("Wizard"),
    N_("Pirate"), N_("Specs"), N_("Party"), N_("Chef"), N_("Viking"),
)  # fmt: skip
HATS = len(NAMES)
SKINS = (("#f9aebc", "#e4789a"), ("#f5cf9a", "#d99a5b"), ("#b98a6a", "#8f5f45"), ("#cdbff2", "#9c86d6"))
PIGS = HATS * len(SKINS)


@lru_cache(maxsize=512)
def pig(number: int, small: bool = False, outfit: tuple[str, ...] = ()) -> Sprite:
    """An outfit is for the large picture, which it may widen by two pixels and lengthen by one."""
    skin, snout = SKINS[number // HATS % len(SKINS)]
    drawn = sprite(f"pigs/{'small' if small else 'large'}-{number % HATS}")
    for name in outfit:
        worn, (x, y) = things()[name].picture, things()[name].at
        room = Sprite.blank(max(drawn.width, x + worn.width), max(drawn.height, y + worn.height))
        drawn = room.paste(drawn, 0, 0).paste(worn, x, y)
    return drawn.recoloured({palette()["p"]: skin, palette()["P"]: snout})


def pig_name(number: int) -> str:
    return _(NAMES[number % HATS])


@lru_cache(maxsize=PIGS)
def portrait(number: int) -> str:
    """As an SVG picture, on the dark green of the table that the pigs are drawn for."""
    drawn = pig(number)
    side = max(drawn.width, drawn.height) + 4
    paths = "".join(f'<path d="{path}" fill="{colour}"/>' for colour, path in drawn.outlines().items())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" aria-hidden="true">'
        f'<rect width="{side}" height="{side}" rx="4" fill="#23643a"/>'
        f'<g transform="translate(2 3)" shape-rendering="crispEdges">{paths}</g></svg>'
    )
