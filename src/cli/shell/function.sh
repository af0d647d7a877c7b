# For bash and zsh.
@CLIENT@

__browsecli_program() {
  BROWSECLI_SESSION="${BROWSECLI_SESSION-}" BROWSECLI_RUNTIME_DIR="${BROWSECLI_RUNTIME_DIR-}" @PROGRAM@ "$@"
}
# A subshell keeps the traps and options from the caller.
__browsecli_converse() (__browsecli_talk "$@")
__browsecli_sent() { exec 8>&-; }
__browsecli_interrupted() { exit 121; }

[ -z "${ZSH_VERSION-}" ] || zmodload zsh/system
