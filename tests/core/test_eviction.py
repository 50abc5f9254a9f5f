import os
import time

from navguide.core.caches import KEPT_DAYS, cache_path, load_record, save_record


def test_a_new_record_evicts_the_old_ones():
    old, recent, new = (cache_path("conversations", name) for name in ("old", "recent", "new"))
    for path, days in ((recent, KEPT_DAYS - 1), (old, KEPT_DAYS + 1)):
        save_record(path, days)
        os.utime(path, (then := time.time() - days * 86400, then))
    save_record(new, 0)
    assert [load_record(path) for path in (old, recent, new)] == [None, KEPT_DAYS - 1, 0]
