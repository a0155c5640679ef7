"""A feature can be removed by deleting its folder and its line in the list. Its tests are then passed over."""

from pathlib import Path

import pytest

from bot.app.features import FEATURES

REMOVED = [folder.name for folder in (Path(__file__).parent / "features").glob("[a-z]*") if folder.name not in FEATURES]

needs_every_feature = pytest.mark.skipif(bool(REMOVED), reason=f"its tests, messages and manual are left: {REMOVED}")
