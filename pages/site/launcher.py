"""The `statlearn-lab` command: `streamlit run` on the installed app, with any of Streamlit's flags; or `predict`."""

import sys
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[2]


def main() -> None:
    # The app imports `pages` and `core` from its own folder, wherever that is installed.
    sys.path.insert(0, str(_ROOT))
    if sys.argv[1:2] == ["predict"]:
        from pages.site import predict_command

        predict_command.main(sys.argv[2:])
        return
    from pages.ui import streamlit_internals

    # Streamlit reads the .streamlit folder beside the script.
    streamlit_internals.serve(str(_ROOT / "app.py"), sys.argv[1:])
