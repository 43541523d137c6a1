"""axe-core's findings on a page. It is fetched through npm, and never shipped."""

import shutil
import subprocess
import tarfile

import pytest

VERSION = "4.14.1"
RUN = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .flatMap((each) => each.nodes.map((node) => `${each.id}: ${node.html} ${node.failureSummary}`))"""


@pytest.fixture(scope="session")
def serious_faults(tmp_path_factory):
    """An async function from a page to its serious and critical faults."""
    if not (npm := shutil.which("npm")):
        pytest.skip("npm: install Node.js")
    folder = tmp_path_factory.mktemp("axe")
    subprocess.run(
        [npm, "pack", f"axe-core@{VERSION}", "--prefer-offline", "--silent"],
        cwd=folder,
        check=True,
        capture_output=True,
    )
    with tarfile.open(folder / f"axe-core-{VERSION}.tgz") as package:
        source = package.extractfile("package/axe.min.js").read().decode()

    async def faults(page):
        if not await page.evaluate("() => 'axe' in window"):
            await page.evaluate(source)  # a script tag would be refused by the page's own policy
        return await page.evaluate(RUN)

    return faults
