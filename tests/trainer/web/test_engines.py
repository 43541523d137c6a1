"""The engines of Safari and Firefox."""

from tests.support.child import Child
from tests.support.driver import open_question
from tests.support.engines import other_engine  # noqa: F401


async def test_a_child_signs_in_and_answers(other_engine, services, site, codes, children):  # noqa: F811
    child = Child(other_engine)
    await child.page.goto(site)
    await child.type_code(codes["1B"])
    await child.tap("Zoë", "Yes, it's me", "Ten sums")
    await child.play_until(open_question)
    line, right = await child.wait_for(open_question)
    await child.answer(right)
    await child.wait_for(lambda text: text and open_question(text) != (line, right))
    assert [(each.given, each.mistake) for each in services.store.answers.of(children["Zoë"].id)] == [(right, None)]
    assert await child.page.evaluate("() => document.querySelector('#old').hidden")
    # The words above are text, so this is the proof that the picture is painted too.
    colours = await child.page.evaluate("""() => {
        const picture = document.querySelector("#stage canvas.picture");
        const { data } = picture.getContext("2d").getImageData(0, 0, picture.width, picture.height);
        return new Set(new Uint32Array(data.buffer)).size;
    }""")
    assert colours > 3
