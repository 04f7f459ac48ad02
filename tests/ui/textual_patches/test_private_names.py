"""Private names of Textual and Rich are used in ui/textual_patches/ and nowhere else."""

import ast
import inspect
import os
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


PATCHED = {
    "app": "_batch_count _close_messages_no_wait _compositor_refresh _context "
    "_disable_mouse_support _disable_tooltips _display _driver _enable_mouse_support _end_batch "
    "_exception _exception_event _exit_renderables _get_screen _handle_exception _load_screen_css "
    "_mouse _print_error_renderables _return_code _screen_stack _update_mouse_over _variables",
    "decoding": "_xterm_parser",
    "driver": "_app _file _get_terminal_size _key_thread _loop",
    "frames": "_callbacks _layout_required _on_timer_update _ready _screen_stack",
    "internals": "_character_to_key _context _length _text _time",
    "line_widget": "_BorderTitle _compositor_refresh _internal_name _simple_strip _styles_cache",
    "painter": "_background_screens _compositor _context _dirty_regions",
    "screen": "_batch_count _binding_chain _bindings _compositor _compositor_refresh "
    "_dirty_widgets _layout_required _on_timer_update _refresh_layout _screen_resized "
    "_screen_stack _styles_cache _update_timer",
    "stylesheet": "_parse_rules _variables",
}
"""Take names out of this list, and put none in."""
OVERRIDDEN_IN_PUBLIC = {
    "app.PatchedApp": "get_default_screen get_driver_class on_event",
    "driver.PosixDriver": "disable_input flush run_input_thread write",
    "line_widget.LineWidget": "border_subtitle border_title check_message_enabled refresh "
    "render_lines",
    "painter.Frame": "render_segments",
    "screen.FramedScreen": "on_event",
}


def patch_module(name):
    if name == "driver" and os.name != "posix":
        pytest.skip("needs termios")
    return import_module(f"conflict_tui.ui.textual_patches.{name}")


@cache
def words_of_the_libraries():
    folders = (Path(import_module(name).__file__).parent for name in (*LIBRARIES, "asyncio"))
    sources = (path.read_text("utf-8") for folder in folders for path in folder.rglob("*.py"))
    return {word for source in sources for word in re.findall(r"\b_\w+", source)}


@pytest.mark.parametrize(
    "name", sorted(p.stem for p in PACKAGE.glob("ui/textual_patches/[a-z]*.py"))
)
def test_the_patches_use_no_new_private_name_and_each_still_exists(name):
    """An override of a name that its base class has lost would silently do nothing."""
    module = patch_module(name)
    used = private_names(inspect.getsource(module), vars(module))
    assert used == set(PATCHED.get(name, "").split())
    assert used <= words_of_the_libraries()


@pytest.mark.parametrize(("place", "names"), OVERRIDDEN_IN_PUBLIC.items())
def test_each_public_name_that_a_patch_overrides_still_exists(place, names):
    module, _, name = place.partition(".")
    patch = getattr(patch_module(module), name)
    inherited = vars(patch).keys() & dir(patch.__base__)
    assert inherited >= set(names.split())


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
