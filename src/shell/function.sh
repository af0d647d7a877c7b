# For bash and zsh. Each call talks to the daemon through two FIFOs of its own; whatever
# this function or the daemon cannot serve goes to the program, before anything has run.
__browsecli_program() { @PROGRAM@ "$@"; }

browsecli() {
  [ -z "${ZSH_VERSION-}" ] || emulate -L zsh
  local session="${BROWSECLI_SESSION:-default}" folder="/tmp/browsecli-$UID" previous='' word size=0 pid='' code=125
  for word in "$@"; do
    case "$previous" in --) word=-- ;; -s | -qs | --session) session="$word" ;; esac
    case "$word" in --session=*) session="${word#*=}" ;; esac
    previous="$word"
  done
  for word in "$PWD" "$@"; do size=$((size + ${#word} + 1)); done
  [ -z "${XDG_RUNTIME_DIR-}" ] || folder="$XDG_RUNTIME_DIR/browsecli"
  folder="${BROWSECLI_RUNTIME_DIR:-$folder}"
  local door="$folder/$session.shell"
  local call="${BASHPID:-${sysparams[pid]:-$$}}-$((__browsecli_calls = ${__browsecli_calls:-0} + 1))"
  # A request must fit in a FIFO's buffer, or writing it to a frozen daemon would never end.
  if [ "$size" -lt 2000 ] && [ -O "$folder" ] && [ ! -L "$folder" ] && [ -O "$door" ] && [ -p "$door/bell" ] &&
    { read -r pid <"$folder/$session.pid" && kill -0 "$pid" && command mkfifo "$door/$call.in" "$door/$call.out"; } 2>/dev/null; then
    # Only this process holds the request's FIFO, so the daemon cancels the command when it dies.
    { (__browsecli_talk "$@") && code=0 || code=$?; } 8<>"$door/$call.in"
    [ ! -p "$door/$call.in" ] || command rm -f "$door/$call.in" "$door/$call.out"
  fi
  case "$code" in
    125) __browsecli_program "$@" ;;
    12[1-4]) __browsecli_program :failed "$code" "$@" ;;
    *) return "$code" ;;
  esac
}

# Exits with the command's code, or: 121 interrupted, 122 daemon died, 123 daemon silent, 124 output lost, 125 not run.
__browsecli_talk() {
  set +eu
  trap 'exit 121' INT
  local LC_ALL=C IFS='' kind='' code='' errors='' output='' terminal=0 colour=0 began="$SECONDS"
  [ ! -t 1 ] || terminal=1
  [ ! -t 2 ] || [ -n "$NO_COLOR" ] || [ "$TERM" = dumb ] || colour=1
  # Opening a FIFO for both reading and writing never blocks.
  exec 9<>"$door/$call.out"
  echo "$call" 1<>"$door/bell"
  read -r -t 1 -u 9 kind && [ "$kind" = ready ] || exit 125
  # From here on only the daemon writes to it, so its death is an end of file.
  exec 7<"$door/$call.out" 9>&-
  printf '%s\0' "$#" @BUILD@ "${BROWSECLI_SESSION:-default}" "$PWD" "$terminal" "$colour" "$@" >&8
  exec 8>&-
  while :; do
    read -r -t 7 -u 7 kind || { [ $((SECONDS - began)) -lt 6 ] && exit 122 || exit 123; }
    [ "$kind" = heartbeat ] || break
    began="$SECONDS"
  done
  [ "$kind" != declined ] || exit 125
  read -r -u 7 code && read -r -d '' -u 7 errors && read -r -d '' -u 7 output || exit 122
  # A reader that has left, as head does, is no error.
  trap 'exit $code' PIPE
  printf %s "$errors" >&2
  if [ "$kind" = file ]; then command cat -- "$output"; else printf %s "$output"; fi 2>/dev/null
  case "$?" in 0 | 141) exit "$code" ;; *) exit 124 ;; esac
}

[ -z "${ZSH_VERSION-}" ] || zmodload zsh/system
