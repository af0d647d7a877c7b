#!/bin/sh
':' //; [ "${1-}" = :in-bash ] && shift || { command -v bash >/dev/null && exec bash -p "$0" :in-bash "$@"; exec node "$0" "$@"; }; set -f
':' /*
# A shell runs this part and Node the last line, so the file works under any shim that a package manager made for it.
# It holds no path, and so survives a move and a change of Node. `bash -p` takes no BASH_ENV and no exported options.
@CLIENT@

__browsecli_program() { exec node "$0" "$@"; }
__browsecli_converse() { __browsecli_talk "$@"; }
__browsecli_sent() { :; }
__browsecli_interrupted() {
  exec 7<&- 8>&-
  __browsecli_program :failed 121 "$@"
}

if [ "${1-}" = :usable ]; then
  [ "$BASH_VERSINFO" -ge 4 ] && hash mkfifo node
else
  browsecli "$@"
fi
exit
*/
require('../browsecli.cjs');
