"""Start the command line, so that Ctrl-C is quiet even while it is being imported."""

import sys


def start() -> None:
    try:
        from playspec_cli.main import main

        main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    start()
