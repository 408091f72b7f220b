"""Start the command line, so that Ctrl-C is quiet even while it is being imported."""

import gc
import sys


def start() -> None:
    # Importing, and loading a game, make many objects and little garbage.
    gc.set_threshold(200_000)
    try:
        from playspec_cli.main import main

        main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    start()
