"""Statistical Learning Lab. Start it with `streamlit run app.py`."""

from pages.ui import shell

shell.run()
