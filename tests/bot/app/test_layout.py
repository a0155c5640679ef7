"""What import-linter cannot say about the layout."""

import ast

from bot.app.features import FEATURES
from tests.bot.process import ROOT


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from ((node.module, alias.name) for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from ((alias.name, "") for alias in node.names)


def exports_of(feature):
    tree = ast.parse((ROOT / "bot/features" / feature / "__init__.py").read_text("utf-8"))
    (listed,) = (node.value for node in tree.body if isinstance(node, ast.Assign) and node.targets[0].id == "__all__")
    return ast.literal_eval(listed)


def test_every_folder_is_in_the_list():
    assert {path.parent.name for path in ROOT.glob("bot/features/*/__init__.py")} == set(FEATURES)


def test_a_feature_uses_only_what_those_before_it_export():
    for place, feature in enumerate(FEATURES):
        for path in (ROOT / "bot/features" / feature).rglob("*.py"):
            for module, name in imports_of(path):
                if module.startswith("bot.features.") and (other := module.split(".")[2]) != feature:
                    assert other in FEATURES[:place], path
                    assert module == f"bot.features.{other}", path
                    assert name in exports_of(other), path


def test_no_test_module_imports_another():
    for path in (ROOT / "tests").rglob("*.py"):
        assert not [module for module, name in imports_of(path) if ".test_" in f"{module}.{name}"], path
