"""The host's log, on standard error. It never holds a cell, a column's name or anything else from an upload."""

import logging
import traceback

LOG = logging.getLogger("statlearn_lab")


def start() -> None:
    """Sends our log to standard error unless the host has set up logging, and keeps uploads out of Streamlit's."""
    if not LOG.hasHandlers():
        handler = logging.StreamHandler()
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        LOG.addHandler(handler)
        LOG.setLevel(logging.INFO)
    for name in ("streamlit.error_util", "streamlit.runtime.media_file_manager"):  # a page's errors, and a download's
        logging.getLogger(name).addFilter(_without_message)


def failure(what: str, error: BaseException) -> None:
    """Logs the kind of an error and where it arose. Its message is left out, since that may quote a cell."""
    LOG.error("%s failed\n%s", what, _trace(error))


def _trace(error: BaseException) -> str:
    """The tracebacks and types of an error and its causes, without their messages."""
    earlier = error.__cause__ or error.__context__
    before = f"{_trace(earlier)}\nwhich led to\n" if earlier else ""
    return f"{before}{''.join(traceback.format_tb(error.__traceback__))}{type(error).__name__}"


def _without_message(record: logging.LogRecord) -> bool:
    """A log filter that replaces a record's exception by its `_trace`. It lets every record through."""
    if record.exc_info and (error := record.exc_info[1]):
        record.msg, record.args, record.exc_info = "%s\n%s", (record.getMessage(), _trace(error)), None
    return True
