import time

from navguide.core import disk


def test_a_warm_disk_lists_again_only_what_changed(folder):
    listings, place = {}, str(folder.add("a").path)

    def listed():
        return disk.WarmDisk(listings).ask(disk.listing, place)

    assert listed() == {"a": "file"}
    folder.add("b/")
    assert listed() == {"a": "file", "b": "directory"}
    while disk.stamp(place) == disk.UNSURE:
        time.sleep(0.01)
    assert listed() is listed()
    (folder / "a").unlink()
    assert listed() == {"b": "directory"}
