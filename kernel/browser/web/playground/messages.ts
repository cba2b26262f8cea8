// What `src/playground` says to the page.

/** The fields of a link, which the page's controls are named after. */
export type Fields = Record<string, string>;

export interface Place {
  from: number;
  to: number;
}

export interface Problem extends Place {
  severity: "error" | "warning";
  message: string;
}

export interface Opened {
  type: "opened";
  link: Fields | null;
  choices: Record<string, string[]>;
  /** The first value of each is its default. */
  rules: { name: string; values: string[] }[];
  examples: { name: string; link: Fields }[];
}

export interface Ran {
  type: "ran";
  ending: "finished" | "faulted" | "rejected" | "needs-input" | "cut-short";
  status: number | null;
  transcript: { kind: "printed" | "warned" | "noted" | "drawn"; text: string }[];
  error: string | null;
  problems: Problem[];
}

export interface Step {
  type: "step";
  id: number;
  number: number;
  total: number;
  sentence: string;
  isFault: boolean;
  place: Place | null;
  printed: string;
  html: string;
}

export interface Why {
  type: "why";
  sentence: string;
  writes: { step: number; line: number; code: string; value: string }[];
}

export type Message =
  | Opened
  | Ran
  | Step
  | Why
  | { type: "svg"; text: string }
  | { type: "link"; fragment: string }
  | { type: "refused"; sentence: string }
  | { type: "stepless"; sentence: string }
  | { type: "done"; id: number };

/** What a request asks besides showing the step that its link names. */
export interface Wish {
  clickedLine?: number;
  editedLine?: number;
  why?: string;
  svg?: boolean;
}
