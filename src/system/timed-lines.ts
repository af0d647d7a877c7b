const KEPT_CHARACTERS = 256 * 1024;

/** The latest lines of a program's output, each with the time at which it last grew. */
export class TimedLines {
  private readonly lines: { time: number; text: string }[] = [];
  private size = 0;

  /** Gives the listener of one stream, whose lines are kept whole, so that a secret in one can still be found. */
  listener(): (chunk: Buffer) => void {
    const decoder = new TextDecoder();
    let open: TimedLines['lines'][number] | undefined;
    return (chunk) => {
      const all = decoder.decode(chunk, { stream: true });
      // The lines that came whole share one entry, so that a flood costs little.
      const [from, to] = [open ? all.indexOf('\n') + 1 : 0, all.lastIndexOf('\n') + 1];
      for (const text of [all.slice(0, from), all.slice(from, to), all.slice(to)].filter(Boolean)) {
        if (!open || !this.lines.includes(open)) this.lines.push((open = { time: 0, text: '' }));
        open.time = Date.now();
        open.text += text;
        this.size += text.length;
        if (text.endsWith('\n')) open = undefined;
      }
      let dropped = 0;
      while (this.size > KEPT_CHARACTERS) this.size -= this.lines[dropped++]!.text.length;
      this.lines.splice(0, dropped);
    };
  }

  since(time: number): string {
    return this.lines.flatMap((line) => (line.time >= time ? line.text.trimEnd() : [])).join('\n');
  }
}
