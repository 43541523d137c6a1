"""Random keys, clicks and window sizes. `HYPOTHESIS_PROFILE=long` makes it go on for long."""

from hypothesis import settings

from tests.support.tablet import until

KEYS = [
    *["enter"] * 8,
    *"0123456789",
    *["left", "right", "up", "down"] * 2,
    "escape",
    "backspace",
    "tab",
    "space",
    *"?я[é",
]
SIZES = [(80, 24), (80, 24), (81, 25), (120, 30), (121, 37), (200, 50), (240, 24), (80, 60), (79, 24), (3, 2)]
DEEDS = settings.default.max_examples
PATIENCE = 10  # seconds


async def monkey_with(app, random, deeds=DEEDS):
    for _ in range(deeds):
        if not app.app.is_running or app.app._exit:
            return
        luck = random.random()
        if luck < 0.08:
            await app.pilot.resize_terminal(*random.choice(SIZES))
        elif luck < 0.3:
            await app.click_at(random.randrange(app.app.size.width), random.randrange(app.app.size.height))
        elif luck < 0.6 and app.question:
            await app.answer(app.question[1])
        else:
            await app.press(random.choice(KEYS))
        # A screen that has just come to the top is laid out a moment later.
        await until(lambda: app.app._exit or _is_drawn(app), lambda: f"At {app.app.size}:\n{app.text}", PATIENCE)


def _is_drawn(app):
    text, size = app.text, app.app.size
    return app.app.screen._compositor.size == size and (text.strip() or size.height < 24)
