"""Statistical Learning Lab. Start it with `streamlit run app.py`."""

from pages.site import shell

shell.run()
