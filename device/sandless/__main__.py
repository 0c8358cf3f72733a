"""Where the `sandless` command begins: before the imports, which are most of a small Pi's start-up."""

import gc
import signal
import sys


def main() -> int:
    if sys.argv[1:] == ["serve"]:  # the pages' server is spared the memory that the whole box takes
        from sandless.web.server import serve

        serve()
        return 0
    if len(sys.argv) == 3 and sys.argv[1] == "wifi":  # likewise, and root runs no more code than it must
        from sandless.wifi import service

        return service.main(sys.argv[2])
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.disable()  # imports leave next to no garbage, so looking for it only takes time
    try:
        from sandless import cli
    except KeyboardInterrupt:
        return 0
    if sys.argv[1:2] != ["run"]:  # which has more to import, and begins to collect when its loop does
        gc.freeze()
        gc.enable()
    code = cli.main()
    for number in (signal.SIGINT, signal.SIGTERM):  # a second one must not spoil a clean exit
        signal.signal(number, signal.SIG_IGN)
    return code


if __name__ == "__main__":
    sys.exit(main())
