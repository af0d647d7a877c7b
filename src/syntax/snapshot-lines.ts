const INTERACTIVE_ROLES = new Set(
  `button link textbox searchbox checkbox radio combobox listbox option slider spinbutton switch tab menuitem
  menuitemcheckbox menuitemradio treeitem`.split(/\s+/),
);

// Role, then a quoted name, then attributes: text from the page can stand only inside the name or after the colon.
const NODE = /^\s*- '?(\w+)(?: "(?:[^"\\]|\\.)*"| \/.*?\/)?((?: \[[^\]]*\])*)/;

const MOST_NAME_PARTS = 6;

function indentOf(line: string): number {
  return line.search(/\S/);
}

/** The nodes of a snapshot that can be clicked or typed into, each on a line of its own. */
export function interactiveNodes(snapshot: string): { ref: string; line: string }[] {
  const lines = snapshot.split('\n');
  return lines.flatMap((line, at) => {
    const [, role = '', attributes = ''] = NODE.exec(line) ?? [];
    const ref = /\[ref=(\w+)\]/.exec(attributes)?.[1];
    if (!ref || !(INTERACTIVE_ROLES.has(role) || attributes.includes('[cursor=pointer]'))) return [];
    const own = line.trim().replace(' [cursor=pointer]', '').replace(/:$/, '');
    return [{ ref, line: own + (line.endsWith(':') ? textBelow(lines, at) : '') }];
  });
}

/** A field with a placeholder has its value below it, and a link that is made of parts has its name there. */
function textBelow(lines: string[], at: number): string {
  const parts: string[] = [];
  for (let next = at + 1; next < lines.length && indentOf(lines[next]!) > indentOf(lines[at]!); next++) {
    const [node] = NODE.exec(lines[next]!) ?? [];
    if (!node || /^\s*- '?option/.test(node)) continue;
    const text = /^'?: (.*)/.exec(lines[next]!.slice(node.length))?.[1] ?? /".*"/.exec(node)?.[0];
    if (text && parts.push(text) === MOST_NAME_PARTS) break;
  }
  return parts.length > 0 ? `: ${parts.join(' ')}` : '';
}

/** The lines at `indexes`, which ascend, each under its ancestors. With lines of `context`, `# …` marks each gap. */
export function withAncestors(lines: string[], indexes: number[], context = 0): string[] {
  const kept: string[] = [];
  const path: number[] = [];
  let [next, last] = [0, -1];
  lines.forEach((line, at) => {
    while (path.length > 0 && indentOf(lines[path.at(-1)!]!) >= indentOf(line)) path.pop();
    path.push(at);
    while (next < indexes.length && indexes[next]! + context < at) next++;
    if (next === indexes.length || indexes[next]! - context > at) return;
    for (const node of path.filter((each) => each > last)) {
      if (context > 0 && node > last + 1) kept.push(`${' '.repeat(Math.max(0, indentOf(lines[node]!)))}# …`);
      kept.push(lines[node]!);
      last = node;
    }
  });
  return kept;
}
