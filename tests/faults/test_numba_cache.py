"""The two ways in which numba's cache can hand a job the wrong code, each played out in order."""

import errno

import pytest
from numba.core.caching import IndexDataCacheFile

from conflab.jobs import numba_cache


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(IndexDataCacheFile, "save", IndexDataCacheFile.save)  # Restored afterwards.
    numba_cache.make_safe()
    return lambda source="first": IndexDataCacheFile(str(tmp_path), "kernel", source)


def test_jobs_that_compile_at_once_never_get_each_others_code(cache):
    slow, quick = cache(), cache()
    write = slow._save_data

    def overtaken(name, data):
        quick.save("new processor", "new code")
        write(name, data)

    quick._load_index = dict  # It looked before the other had saved anything.
    slow._save_data = overtaken
    slow.save("old processor", "old code")
    assert cache().load("new processor") == "new code"
    assert cache().load("old processor") == "old code"


def test_a_failed_write_after_an_edit_does_not_bring_back_the_old_code(cache):
    def full(name, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    cache().save("key", "old code")
    edited = cache("edited")
    edited._save_data = full
    with pytest.raises(OSError, match="No space"):
        edited.save("key", "new code")
    assert cache("edited").load("key") is None
