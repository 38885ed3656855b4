"""Run the storefront and its three services, each under uvicorn, until Ctrl-C."""

import argparse
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

WELCOME = """\
The shop is at {url} and keeps its data in {data}. Try:

  curl -X PUT {url}/orders/1 -H 'Content-Type: application/json' \\
    -d '{{"customer": "ada", "sku": "kettle", "city": "Oslo"}}'
  curl {url}/books

Then order as cy, who is short of money, or to Atlantis, and look at the books again.
"""


def serve(stack: ExitStack, name: str, port: int, data: Path, urls: dict[str, str]) -> str:
    """Start one app, and return its URL. Requests queue on the socket until it is ready."""
    with socket.create_server(("127.0.0.1", port)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        fd, root = listener.fileno(), Path(__file__).resolve().parents[2]
        uvicorn = [sys.executable, "-m", "uvicorn", f"--app-dir={root}", "--log-level=warning"]
        command = [*uvicorn, f"--fd={fd}", f"examples.shop.{name}:app"]
        server = subprocess.Popen(command, cwd=data, env=os.environ | urls, pass_fds=[fd])
        stack.enter_context(server)
        stack.callback(server.terminate)
        return f"http://127.0.0.1:{listener.getsockname()[1]}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m examples.shop", description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="the storefront's port")
    parser.add_argument("--data", type=Path, default="shop-data", help="the databases' folder")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        try:
            options.data.mkdir(parents=True, exist_ok=True)
            services = ("stock", "payments", "shipping")
            urls = {name.upper(): serve(stack, name, 0, options.data, {}) for name in services}
            url = serve(stack, "storefront", options.port, options.data, urls)
        except (OSError, OverflowError) as error:
            sys.exit(f"The shop cannot start: {error}. Choose another --port or --data.")
        print(WELCOME.format(url=url, data=options.data), flush=True)
        os.wait()
        sys.exit("One of the servers stopped, so the shop is closing.")


main()
