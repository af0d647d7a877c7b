/** One control of a page, or a frame with those in it. */
export interface ControlNode {
  role: string;
  ref: string;
  name?: string;
  /** The name is not the accessible one, so `getByRole` does not know it. */
  guessed?: boolean;
  /** The text of its row, if another control has the same role and name. */
  row?: string;
  /** Its states, such as `checked`. */
  marks?: string[];
  /** Its box and overflow, if they were asked for. */
  place?: string[];
  value?: string;
  children?: ControlNode[];
}

export interface ControlLine {
  ref: string;
  line: string;
}

const LONGEST_VALUE = 200;

function valueText(value: string): string {
  const cut = value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE).toWellFormed()}…` : value;
  return /^[\p{L}\d][^\p{C}\p{Zl}\p{Zp}"[\]:#]*(?<! )$/u.test(cut) ? cut : JSON.stringify(cut);
}

/** A line for each control, in the notation of a tree. Text from the page is quoted, so it cannot pass for a ref. */
export function controlLines(nodes: ControlNode[], inCoveredFrame = false): ControlLine[] {
  return nodes.flatMap(({ role, ref, name, guessed, row, marks: own = [], place = [], value, children }) => {
    const marks = inCoveredFrame && !own.includes('covered') ? [...own, 'covered'] : own;
    if (role === 'iframe') return controlLines(children ?? [], marks.includes('covered'));
    const [options, states] = [true, false].map((is) => marks.filter((mark) => mark.startsWith('options=') === is));
    const naming = [...(guessed ? ['guessed'] : []), ...(row ? [`in=${JSON.stringify(row)}`] : [])];
    const brackets = [...states!, `ref=${ref}`, ...place, ...naming, ...options!].map((mark) => `[${mark}]`);
    const words = [role, ...(name ? [JSON.stringify(name)] : []), ...brackets];
    return [{ ref, line: `- ${words.join(' ')}${value ? `: ${valueText(value)}` : ''}` }];
  });
}
