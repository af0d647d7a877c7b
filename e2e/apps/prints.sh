# prints TEXT WORD…: fails unless `browsecli WORD…` prints exactly TEXT. Unlike `expect`, it looks only once.
prints() {
  local actual
  actual=$(browsecli "${@:2}")
  [[ $actual == "$1" ]] && return
  printf 'browsecli %s printed %q, not %q\n' "${*:2}" "$actual" "$1" >&2
  return 1
}
