"""Private names of Textual and Rich are used in ui/textual_patches/ and nowhere else."""

import ast
import inspect
import re
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

import conflict_tui

PACKAGE = Path(conflict_tui.__file__).parent
LIBRARIES = ("textual", "rich")
NAMED_TUPLES_OWN = {"_replace", "_asdict", "_fields", "_make"}


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in NAMED_TUPLES_OWN


@cache
def names_of(library_class):
    """Its methods, and the attributes that its module sets on `self`."""
    source = inspect.getsource(inspect.getmodule(library_class))
    return {*vars(library_class), *re.findall(r"\bself\.(_\w+)\s*[:=]", source)}


def private_imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                path = ".".join(filter(None, (getattr(node, "module", ""), alias.name))).split(".")
                if path[0] in LIBRARIES:
                    yield from filter(is_private, path)


def private_names_of_other_objects(tree):
    """A module may reach into its own classes' instances, and into nothing else."""
    attributes = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
    own = {node.attr for node in attributes if ast.unparse(node.value) in ("self", "cls")}
    own |= {getattr(node, "name", "") for node in ast.walk(tree)}
    yield from (node.attr for node in attributes if is_private(node.attr) and node.attr not in own)


def inherited_private_names(tree, namespace):
    """Overriding one by accident counts too."""
    for definition in tree.body:
        if isinstance(definition, ast.ClassDef):
            ancestors = namespace[definition.name].__mro__
            theirs = [each for each in ancestors if each.__module__.split(".")[0] in LIBRARIES]
            inherited = set().union(*map(names_of, theirs))
            for node in ast.walk(definition):
                name = getattr(node, "attr", None) or getattr(node, "name", None) or ""
                handler = theirs and hasattr(node, "body") and name.startswith("_on_")
                if is_private(name) and (name in inherited or handler):
                    yield name


def private_names(source, namespace):
    tree = ast.parse(source)
    return {
        *private_imports(tree),
        *private_names_of_other_objects(tree),
        *inherited_private_names(tree, namespace),
    }


def test_no_other_folder_uses_a_private_name():
    found = {}
    for path in PACKAGE.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        draws = re.search(r"^from (textual|rich|conflict_tui\.ui\.(screens|app))", source, re.M)
        if draws and "textual_patches" not in path.parts:
            name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
            namespace = vars(import_module(name.removesuffix(".__init__")))
            if names := private_names(source, namespace):
                found[name] = names
    assert found == {}


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("from textual._context import active_app", "_context"),
        ("def f(widget): return widget._styles_cache", "_styles_cache"),
        ("class A(Screen):\n def _on_timer_update(self): pass", "_on_timer_update"),
        ("class A(Screen):\n def f(self): return self._compositor", "_compositor"),
    ],
)
def test_each_kind_of_use_is_noticed(code, name):
    source, namespace = f"from textual.screen import Screen\n{code}", {}
    exec(source, namespace)
    assert private_names(source, namespace) == {name}
