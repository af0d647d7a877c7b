import { flagOf, positionalsOf } from '../../commands/parse';
import type { Registry } from '../../commands/registry';
import type { CommandSpec } from '../../commands/spec';
import { TOPICS } from '../../commands/topics';
import { choicesOf } from '../../commands/values';

const GLOBAL_FLAGS = '--session --json --quiet --timeout --help';

function wordsOf(spec: CommandSpec | undefined): string[] {
  if (!spec) return [];
  const flags = Object.entries(spec.params).flatMap(([name, param]) =>
    param.position || param.hidden || !flagOf(name) ? [] : `--${flagOf(name)}`,
  );
  return [...positionalsOf(spec).flatMap(([, { schema }]) => choicesOf(schema)), ...flags];
}

/** What may follow, by the command's words so far. After a flag that has choices, the key is `command:--flag`. */
function tableOf(commands: Registry): [string, string][] {
  const firsts = commands.firstWords();
  const names = firsts.flatMap((first) => [first, ...commands.family(first).map((spec) => spec.name)]);
  const rows = names.flatMap((name): [string, string[]][] => {
    const spec = commands.get(name);
    const members = commands.family(name).map((member) => member.name.split(' ')[1]!);
    const valued = Object.entries(spec?.params ?? {}).filter(
      ([, { schema, position }]) => !position && choicesOf(schema).length > 0,
    );
    return [
      [name, [...members, ...wordsOf(spec)]],
      ...valued.map(([key, { schema }]): [string, string[]] => [`${name}:--${flagOf(key)}`, choicesOf(schema)]),
    ];
  });
  rows.push(['', [...firsts, 'help']], ['help', ['all', ...TOPICS, ...firsts]]);
  return rows.map(([key, words]) => [key, [...new Set(words)].join(' ')]);
}

/** Takes the words before the cursor, and prints the candidates. bash and zsh share it. */
function posixCandidates(table: [string, string][]): string {
  return `__browsecli_words() {
  case "$1" in
${table.map(([key, words]) => `    '${key}') echo '${words}' ;;`).join('\n')}
    *) return 1 ;;
  esac
}
__browsecli_candidates() {
  local name='' previous='' word
  for word in "$@"; do
    case "$previous" in
      -s | --session | --timeout) ;;
      *) ! __browsecli_words "\${name:+$name }$word" >/dev/null || name="\${name:+$name }$word" ;;
    esac
    previous="$word"
  done
  __browsecli_words "$name:$previous" || echo "$(__browsecli_words "$name") ${GLOBAL_FLAGS}"
}`;
}

const BASH = `__browsecli_complete() {
  local current="\${COMP_WORDS[COMP_CWORD]}" word
  COMPREPLY=()
  for word in $(__browsecli_candidates "\${COMP_WORDS[@]:1:COMP_CWORD-1}"); do
    case "$word" in -*) [ -n "$current" ] || continue ;; esac
    case "$word" in "$current"*) COMPREPLY+=("$word") ;; esac
  done
}
complete -o default -F __browsecli_complete browsecli`;

const ZSH = `__browsecli_complete() {
  local -a found=($(__browsecli_candidates "\${(@)words[2,CURRENT-1]}"))
  [[ $PREFIX == -* ]] || found=(\${found:#-*})
  compadd -a found || _files
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i; }
compdef __browsecli_complete browsecli`;

function fish(table: [string, string][]): string {
  return `function __browsecli_words
  switch "$argv[1]"
${table.map(([key, words]) => `    case '${key}'; string split -n ' ' -- '${words}'; return 0`).join('\n')}
  end
  return 1
end
function __browsecli_candidates
  set -l name; set -l previous ''
  for word in (commandline -opc)[2..]
    if not contains -- $previous -s --session --timeout; and __browsecli_words (string join ' ' -- $name $word) >/dev/null
      set -a name $word
    end
    set previous $word
  end
  __browsecli_words "$name:$previous"; and return
  __browsecli_words "$name"
  string split ' ' -- '${GLOBAL_FLAGS}'
end
complete -c browsecli -a '(__browsecli_candidates)'`;
}

export function completionScript(shell: 'bash' | 'zsh' | 'fish', commands: Registry): string {
  const table = tableOf(commands);
  return shell === 'fish' ? fish(table) : `${posixCandidates(table)}\n${shell === 'bash' ? BASH : ZSH}`;
}
