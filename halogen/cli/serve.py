"""`halogen serve`: the HTTP API and the playground."""

import argparse
import errno
import os
import socket
import sys
from importlib.util import find_spec

from halogen.cli.options import add_realizer_arguments, realizer_from, usable_cores, whole_number
from halogen.errors import HalogenError
from halogen.server import limits

_PORT = 8000
_WORKERS = min(max(usable_cores(), 2), 8)
"""Never one by default, or a slow request would stall the rest."""
_LONGEST_SECONDS = 86_400


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on (default 127.0.0.1, this machine only)")
    add("--port", type=whole_number(0, 65535), default=_PORT, metavar="P", help=f"0 takes a free one (default {_PORT})")
    add("--jobs", type=whole_number(1), default=_WORKERS, metavar="J", help=f"worker processes (default {_WORKERS})")
    add(
        "--time-limit",
        type=_seconds,
        default=limits.SECONDS,
        metavar="SECONDS",
        help=f"stop the work on a request after this long (default {limits.SECONDS:g})",
    )
    add_realizer_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if missing := [name for name in ("fastapi", "pydantic", "uvicorn") if not find_spec(name)]:
        raise HalogenError(f"the server needs {missing[0]}: pip install 'halogen-realizer[serve]'")
    import uvicorn

    from halogen.server.app import create_app

    with _listen(args.host, args.port) as listener:
        app = create_app(realizer_from(args), args.jobs, args.time_limit)
        host = f"[{args.host}]" if ":" in args.host else args.host
        print(f"halogen: serving on http://{host}:{listener.getsockname()[1]}/", file=sys.stderr, flush=True)
        config = uvicorn.Config(app, log_level="warning", limit_concurrency=limits.CONNECTIONS, server_header=False)
        uvicorn.Server(config).run([listener])
    return 0


def _listen(host: str, port: int) -> socket.socket:
    """The socket is opened here, since uvicorn would report a failure only after the workers had started."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError):
        raise HalogenError(f"--host {host!r} is not an address or a known name") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise HalogenError(f"port {port} of {host} is already in use; choose another with --port") from None
        raise HalogenError(f"can't listen on port {port} of {host}: {os.strerror(error.errno or 0)}") from None
    # Connections inherit this. Without it, each answer's body waits for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) <= _LONGEST_SECONDS:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected seconds, above 0 and at most {_LONGEST_SECONDS:,}, not {text!r}")
