"""The app as a plain script, for a host that can't start an `st.App`. Older browsers get no help from it."""

import sys
from pathlib import Path

if (root := str(Path(__file__).parents[1])) not in sys.path:
    sys.path.insert(0, root)

from pages.site import shell

shell.run()
