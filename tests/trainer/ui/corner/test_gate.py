from tests.support.corner import at_home, in_corner
from trainer.store.pin import FREE_GUESSES, has_pin, set_pin

INSIDE = "Add a child"


async def test_without_a_pin_only_the_product_opens_the_corner(services):
    async with at_home(services) as someone:
        await someone.press("up", "enter")
        await someone.press("enter", "1", "0", "enter", "enter")
        assert "fetch a grown-up" in someone.text
        await someone.answer(someone.product)
        assert INSIDE in someone.text
        await someone.press("escape")
        assert "Who is playing?" in someone.text


async def test_a_pin_set_by_touch_alone_guards_the_corner_until_it_is_removed(services):
    async with in_corner(services) as parent:
        await parent.tap("PIN", "Set a new PIN", *"7750", "OK", *"7759", "←", "0", "OK", "Esc", "Esc")
        await parent.come_in("7751")
        assert "That is not the PIN." in parent.text
        await parent.press(*"èè(à")  # a French keyboard's 7750
        assert "● ● ● ●" in parent.text
        await parent.tap("OK", "PIN", "Remove the PIN")
        await parent.press("right", "enter")
    assert not has_pin(services.store)


async def test_after_wrong_guesses_even_the_right_pin_must_wait(services, clock):
    set_pin(services.store, "2468", "2468")
    async with at_home(services) as child:
        await child.knock()
        await child.press(*["1", "enter"] * FREE_GUESSES)
        await child.answer("2468")
        assert "Try again in 5 seconds." in child.words
        clock.advance(seconds=5)
        await child.answer("2468")
        assert INSIDE in child.text


async def test_when_served_the_corner_stays_shut_without_a_pin(services, mia):
    async with at_home(services, served_class="") as child:
        await child.press("up", "enter")
        assert "stays shut until it has a PIN" in child.words
        await child.press("enter")
        assert "Who is playing?" in child.text
