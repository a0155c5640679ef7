"""`python -m bot` is `kawa`."""

import sys

from bot.cli import main

sys.exit(main())
