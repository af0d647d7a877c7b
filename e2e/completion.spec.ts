import { has } from './support/box';
import { expect, test } from './support/fixtures';

/** Each prints the candidates for the end of a command line. zsh's widgets need a terminal, so two are stood in for. */
const ASK = {
  bash: (line) =>
    `eval "$(browsecli completion bash)"; COMP_WORDS=(${line}''); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); __browsecli_complete; printf '%s\\n' "\${COMPREPLY[@]}"`,
  zsh: (line) =>
    `compdef() { :; }; compadd() { print -l -- \${(P)2}; }; eval "$(browsecli completion zsh)"; words=(${line}''); CURRENT=$#words; PREFIX=$words[-1]; __browsecli_complete`,
  fish: (line) => `browsecli completion fish | source; complete -C '${line}'`,
};

for (const [shell, ask] of Object.entries(ASK)) {
  test(`${shell} completes commands, their members, flags, choices and help topics`, async ({ box }) => {
    test.skip(!has(shell), `${shell} is not installed`);
    const cases = {
      'browsecli cookie-s': 'cookie-set',
      'browsecli -s get expect ': 'no-errors',
      'browsecli screenshot a.png --fu': '--full-page',
      'browsecli hel': 'help',
      'browsecli help exit': 'exit-codes',
      'browsecli click a --button ': 'right',
    };
    for (const [line, wanted] of Object.entries(cases)) {
      const { stdout, stderr } = await box.spawn(shell, ['-c', ask(line)]);
      expect(stdout.split('\n'), `${line}\n${stderr}`).toContain(wanted);
    }
  });
}
