"""Where compiled code and pattern databases are kept between processes."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path


@cache
def cache_folder() -> Path:
    """PATHMARK_CACHE_DIR or the user's cache folder; if that can't be written, one that lasts as long as we do."""
    folder = Path(os.environ.get("PATHMARK_CACHE_DIR") or user_cache_path("pathmark"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        folder = Path(tempfile.mkdtemp(prefix="pathmark-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
