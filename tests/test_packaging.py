"""What `pyproject.toml` asks for. `make platforms` checks it against the package index."""

import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import grimp
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))[
    "project"
]
WINDOWS = {"os_name": "nt", "sys_platform": "win32", "platform_machine": "x86"}
MAC = {"os_name": "posix", "sys_platform": "darwin"}


def needed_on(system):
    wanted = map(Requirement, PROJECT["dependencies"])
    return {r.name: r.specifier for r in wanted if not r.marker or r.marker.evaluate(system)}


@pytest.fixture(scope="module")
def imports():
    """Each module's outside libraries, by the names that they are installed under."""
    graph = grimp.build_graph("conflict_tui", include_external_packages=True, cache_dir=None)
    distributions = packages_distributions()
    return {
        module: {
            canonicalize_name(distributions.get(name, [name])[0])
            for name in graph.find_modules_directly_imported_by(module)
            if not name.startswith("conflict_tui") and name not in sys.stdlib_module_names
        }
        for module in graph.find_descendants("conflict_tui")
    }


def test_every_library_that_is_imported_is_declared(imports):
    extras = (
        r for name, each in PROJECT["optional-dependencies"].items() if name != "dev" for r in each
    )
    declared = {Requirement(each).name for each in (*PROJECT["dependencies"], *extras)}
    assert set().union(*imports.values()) <= declared


def test_windows_gets_what_local_play_imports_and_no_cryptography(imports):
    apart = ("conflict_tui.server", "conflict_tui.training")
    local = set().union(*(used for module, used in imports.items() if not module.startswith(apart)))
    assert local <= needed_on(WINDOWS).keys()
    assert not {"asyncssh", "cryptography"} & needed_on(WINDOWS).keys()


def test_only_an_intel_mac_is_held_to_the_last_cryptography_with_a_wheel_for_it():
    allowed = needed_on(MAC | {"platform_machine": "x86_64"})["cryptography"]
    assert "48.0.1" in allowed and "49.0.0" not in allowed
    assert "cryptography" not in needed_on(MAC | {"platform_machine": "arm64"})
