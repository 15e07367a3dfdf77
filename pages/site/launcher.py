"""The `statlearn-lab` command: `streamlit run` on the installed app, with any of Streamlit's flags."""

import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    # Streamlit reads the .streamlit folder beside the script, and puts the script's folder on the import path.
    app = Path(__file__).resolve().parents[2] / "app.py"
    cli.main(["run", str(app), *sys.argv[1:]], prog_name="streamlit")
