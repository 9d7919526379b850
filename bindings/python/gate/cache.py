"""Objects on disk, each under a hash of the module's text and of all else that made it.

The function is built anew in each process, so a change to anything that it uses changes the key.
"""

from __future__ import annotations

import contextlib
import hashlib
import os
import tempfile

from . import capi

_DIGEST_SIZE = hashlib.sha256().digest_size


def _processor() -> str:
    with contextlib.suppress(OSError), open("/proc/cpuinfo") as lines:
        return next((line for line in lines if line.startswith(("flags", "Features"))), "")
    return ""


class Item:
    def __init__(self, text: str, level: int) -> None:
        facts = "\0".join([capi.version(), _processor(), str(level), text])
        self._key = hashlib.sha256(facts.encode(errors="surrogateescape")).digest()
        home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
        self._directory = os.environ.get("GATE_CACHE_DIR") or os.path.join(home, "gate")
        self._path = os.path.join(self._directory, self._key.hex())

    def _seal(self, content: bytes) -> bytes:
        return hashlib.sha256(self._key + content).digest()

    def read(self) -> bytes | None:
        """None unless the file is whole, and was written for this key."""
        with contextlib.suppress(OSError), open(self._path, "rb") as file:
            seal, content = file.read(_DIGEST_SIZE), file.read()
            return content if seal == self._seal(content) else None
        return None

    def write(self, content: bytes) -> None:
        """A reader sees the old file or the new one. A cache that cannot be written is no error."""
        with contextlib.suppress(OSError):
            os.makedirs(self._directory, 0o700, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._directory) as scratch:
                with open(draft := os.path.join(scratch, "draft"), "wb") as file:
                    file.write(self._seal(content) + content)
                os.replace(draft, self._path)
