"""What visits have in common, since a host runs them all in one process for months."""

import importlib
import inspect
import pkgutil
import subprocess
import sys


def test_every_cache_that_takes_arguments_is_bounded():
    packages = map(importlib.import_module, ("content", "lessons", "trainer"))
    names = [found.name for each in packages for found in pkgutil.walk_packages(each.__path__, f"{each.__name__}.")]
    modules = [importlib.import_module(name) for name in names if not name.endswith(("__main__", "hatch_build"))]
    caches = {each for module in modules for each in vars(module).values() if hasattr(each, "cache_parameters")}
    endless = [each for each in caches if each.cache_parameters()["maxsize"] is None]
    assert len(caches) > len(endless) > 0
    assert [f"{each.__module__}.{each.__name__}" for each in endless if inspect.signature(each).parameters] == []


def test_a_host_loads_no_textual():
    check = "import sys, trainer.web.hosting, trainer.ui.corner.menu; sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
