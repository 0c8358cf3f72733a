#!/bin/sh
# report.sh stopped|install|serve: writes sandless-report.txt, with nothing from the program's own folder.
cd "${0%/*}" && exec /usr/bin/python3 -BEs -m report "$@"
