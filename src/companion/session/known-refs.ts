/** The refs that a tab's snapshots have shown. */
export class KnownRefs {
  /** The highest number that a ref of the main frame has had, in any of the tab's documents. */
  last = 0;
  /** Playwright resolves only the refs of the last tree, which may have been of a part of the page. */
  lastTree = { text: '', whole: true };
  /** What lay over the whole page at the last snapshot, unless it was a dialog. */
  overlay?: string;
  /** How many frames the last snapshot did not enter. */
  framesSkipped = 0;
  /** The refs of the last list of controls. They outlast later trees, which may not show them. */
  readonly ofControls = new Set<string>();
  /** The highest number that a tree has given a ref, by the ref's prefix, which names its frame. */
  private readonly highest = new Map<string, number>();

  addTree(text: string, whole: boolean): void {
    this.lastTree = { text, whole };
    for (const [, prefix = '', number] of text.matchAll(/\[ref=(f\d+)?e(\d+)\]/g))
      this.highest.set(prefix, Math.max(this.highest.get(prefix) ?? 0, Number(number)));
  }

  has(ref: string): boolean {
    return this.ofControls.has(ref) || this.lastTree.text.includes(`[ref=${ref}]`);
  }

  /** Whether a new tree might show it. What was hidden at the last one, as the items of a menu are, may be back. */
  mayComeBack(ref: string): boolean {
    const [prefix = '', number] = ref.split('e');
    // Nobody was given it, and a new tree must not give it a meaning.
    if (prefix === '' && this.last > 0 && Number(number) > this.last) return false;
    return !this.lastTree.whole || Number(number) <= (this.highest.get(prefix) ?? 0);
  }
}
