"""DuckDB, for sums and sorts that may not fit in memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

MEMORY_LIMIT = "1200MB"


@contextmanager
def bounded_database(spill: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """What passes the limit goes to the folder `spill`."""
    with duckdb.connect(config={"threads": 1, "memory_limit": MEMORY_LIMIT, "temp_directory": str(spill)}) as database:
        database.execute("SET enable_progress_bar = false")
        yield database
