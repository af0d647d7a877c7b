import { fillIn } from '../syntax/flow-words';
import { assignedIn, type Block, type Step } from './step';
import { lend, literalsOf, type Values } from './variables';

/** A place among the lines of one file. `at` may be the end of the part. */
export interface Spot {
  part: keyof Block;
  at: number;
}

/** A file that is being run. */
export interface Frame extends Spot {
  block: Block;
  failed?: boolean;
  takeBack?: (assigned: Set<string>) => void;
}

const stepOf = ({ block, part, at }: Frame): Step | undefined => block[part][at];

/** Which line of a flow is next, through `run` lines and `finally`. It is data, so that `debug` can keep and move it. */
export class Cursor {
  /** The flow itself first. All but the last stand at a `run` line. */
  readonly frames: Frame[];

  constructor(
    body: Block,
    private readonly values: Values,
  ) {
    this.frames = [{ block: body, part: 'steps', at: 0 }];
  }

  private get top(): Frame {
    return this.frames.at(-1)!;
  }

  /** The `run` lines that led here, the nearest first. */
  get callers(): Step[] {
    return this.frames
      .slice(0, -1)
      .map((frame) => stepOf(frame)!)
      .reverse();
  }

  get inCleanup(): boolean {
    return this.frames.some((frame) => frame.part === 'cleanup' && stepOf(frame));
  }

  get beginsCleanup(): boolean {
    return this.top.part === 'cleanup' && this.top.at === 0;
  }

  /** Gives nothing at the end of a file. */
  current(): Step | undefined {
    const { top } = this;
    if (!stepOf(top) && top.part === 'steps') Object.assign(top, { part: 'cleanup', at: 0 });
    return stepOf(top);
  }

  pass(): void {
    this.top.at++;
  }

  /** Leaves out the rest of the part. The `run` line that led here fails too, when the file is left. */
  fail(): void {
    const { top } = this;
    Object.assign(top, { failed: true, at: top.block[top.part].length });
  }

  /** From here on only what follows `finally` runs. */
  giveUp(): void {
    const cleaning = this.frames.find(({ part }) => part === 'cleanup');
    if (cleaning) cleaning.failed = true;
    else this.fail();
  }

  /** Goes into the flow that the current line runs. */
  enter(): void {
    const { runs, variables } = stepOf(this.top)!;
    const literals = literalsOf(variables, this.values);
    const takeBack = lend(
      this.values,
      runs!.variables.map(([name, value]) => [name, fillIn(value, literals)]),
    );
    this.frames.push({ block: runs!.block!, part: 'steps', at: 0, takeBack });
  }

  /** Goes on after the nearest `run` line. */
  leave(): void {
    if (this.drop().failed) this.fail();
    else this.pass();
  }

  /** `way` has a spot for each `run` line, and then the line's own. A `run` line that is as it was keeps its values. */
  moveTo(body: Block, way: Spot[]): void {
    const before = this.callers.reverse();
    let block = body;
    way.forEach(({ part, at }, depth) => {
      Object.assign(this.frames[depth]!, { block, part, at });
      const [was, is] = [before[depth], depth < way.length - 1 ? block[part][at] : undefined];
      if (!is || was?.source !== is.source) {
        before.length = 0;
        while (this.frames.length > depth + 1) this.drop();
        if (is) this.enter();
      }
      if (is) block = is.runs!.block!;
    });
  }

  private drop(): Frame {
    const frame = this.frames.pop()!;
    frame.takeBack!(assignedIn(frame.block));
    return frame;
  }
}
