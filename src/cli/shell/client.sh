# Each call talks to the daemon through two FIFOs of its own. Whatever this or the daemon cannot serve goes to the
# program, before anything has run. Locals start with __, so that a script's read-only variables cannot collide with them.
browsecli() {
  [ -z "${ZSH_VERSION-}" ] || emulate -L zsh
  # Bash before 4 has no BASHPID to name a call by, and on Darwin a FIFO does not always give its end of file.
  case "${BASH_VERSION-}:${OSTYPE-}" in [0-3].* | *:darwin*)
    __browsecli_program "$@"
    return
    ;;
  esac
  local __session="${BROWSECLI_SESSION:-default}" __folder="/tmp/browsecli-$UID" __previous='' __word __size=0 __pid='' __code=125
  for __word in "$@"; do
    case "$__previous" in --) __word=-- ;; -s | -qs | --session) __session="$__word" ;; esac
    case "$__word" in --session=*) __session="${__word#*=}" ;; esac
    __previous="$__word"
  done
  for __word in "$PWD" "$@"; do __size=$((__size + ${#__word} + 1)); done
  __folder="${BROWSECLI_RUNTIME_DIR:-$__folder}"
  local __fifos="$__folder/$__session.shell"
  local __call="${BASHPID:-${sysparams[pid]:-$$}}-$((__browsecli_calls = ${__browsecli_calls:-0} + 1))"
  # A request must fit in a FIFO's buffer, or writing it to a frozen daemon would never end.
  if [ "$__size" -lt 2000 ] && [ -O "$__folder" ] && [ ! -L "$__folder" ] && [ -O "$__fifos" ] && [ -p "$__fifos/calls" ] &&
    { read -r __pid <"$__folder/$__session.pid" && kill -0 "$__pid" && command mkfifo "$__fifos/$__call.in" "$__fifos/$__call.out"; } 2>/dev/null; then
    # Only this process holds the request's FIFO, so the daemon cancels the command when it dies.
    { __browsecli_converse "$@" && __code=0 || __code=$?; } 7</dev/null 8<>"$__fifos/$__call.in" 9</dev/null
    [ ! -p "$__fifos/$__call.in" ] || command rm -f "$__fifos/$__call.in" "$__fifos/$__call.out"
  fi
  case "$__code" in
    125) __browsecli_program "$@" ;;
    12[1-4]) __browsecli_program :failed "$__code" "$@" ;;
    *) return "$__code" ;;
  esac
}

# Returns the command's code, or: 121 interrupted, 122 daemon died, 123 daemon silent, 124 output lost, 125 not run.
__browsecli_talk() {
  set +eu
  trap '__browsecli_interrupted "$@"' INT
  local LC_ALL=C IFS='' __kind='' __code='' __errors='' __output='' __terminal=0 __colour=0 __began="$SECONDS"
  [ ! -t 1 ] || __terminal=1
  [ ! -t 2 ] || [ -n "$NO_COLOR" ] || [ "$TERM" = dumb ] || __colour=1
  # Opening a FIFO for both reading and writing never blocks.
  exec 9<>"$__fifos/$__call.out"
  echo "$__call" 1<>"$__fifos/calls"
  read -r -t 1 -u 9 __kind && [ "$__kind" = ready ] || return 125
  # From here on only the daemon writes to it, so its death is an end of file.
  exec 7<"$__fifos/$__call.out" 9>&-
  printf '%s\0' "$#" @BUILD@ "${BROWSECLI_SESSION:-default}" "$PWD" "$__terminal" "$__colour" "$@" >&8
  __browsecli_sent
  while :; do
    # The second read is for a shell that was suspended, whose time ran out while the daemon was talking.
    read -r -t 6 -u 7 __kind || read -r -t 1 -u 7 __kind || { [ $((SECONDS - __began)) -lt 6 ] && return 122 || return 123; }
    # A read that times out in bash can swallow the first letter.
    case "$__kind" in *eartbeat) ;; *eclined) return 125 ;; *ile) __kind=file && break ;; *) break ;; esac
    __began="$SECONDS"
  done
  read -r -u 7 __code && read -r -d '' -u 7 __errors && read -r -d '' -u 7 __output || return 122
  # A reader that has left, as head does, is no error.
  trap 'exit $__code' PIPE
  printf %s "$__errors" >&2
  if [ "$__kind" = file ]; then command cat -- "$__output"; else printf %s "$__output"; fi 2>/dev/null
  case "$?" in 0 | 141) return "$__code" ;; *) return 124 ;; esac
}
