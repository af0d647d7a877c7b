/** A command that repeats what a person did. */
export interface RecordedStep {
  command: string;
  args: Record<string, unknown>;
  /** Of the field that a `fill` or an `expect value` is about, or the prompt that is answered. */
  field?: Field;
}

/** What tells whether a field's text is a secret. */
export interface Field {
  /** The variable for it, if the field itself says that it takes a secret. */
  secret?: string;
  /** What the page calls it. */
  names: string[];
}

/** All of a recording so far. Its last steps may still change, as a field's text does while the typing goes on. */
export interface RecordedFlow {
  lines: string[];
  variables: string[];
  notes: string[];
}
