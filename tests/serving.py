"""Runs `halogen serve` on a free port of the loopback interface."""

import re
import subprocess
import sys
from contextlib import contextmanager

import httpx


@contextmanager
def serving(*options):
    """The server's process, and a client for it. The server must end without having logged a traceback."""
    command = [sys.executable, "-m", "halogen", "serve", "--port", "0", *map(str, options)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            announcement = process.stderr.readline()
            address = re.fullmatch(r"halogen: serving on (http://127\.0\.0\.1:\d+)/\n", announcement)
            assert address, announcement
            with httpx.Client(base_url=address[1], timeout=120, trust_env=False) as client:
                client.get("/health").raise_for_status()
                yield process, client
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()
