// CodeMirror, with the running code marked and problems underlined.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import * as language from "@codemirror/language";
import { c } from "@codemirror/legacy-modes/mode/clike";
import { javascript } from "@codemirror/legacy-modes/mode/javascript";
import { setDiagnostics } from "@codemirror/lint";
import {
  Annotation,
  Compartment,
  EditorState,
  StateEffect,
  StateField,
  Transaction,
} from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Place, Problem } from "./messages";

export interface Listener {
  edited(line: number): void;
  clicked(line: number): void;
}

const MODES = {
  c: language.StreamLanguage.define(c),
  mini: language.StreamLanguage.define(javascript),
};
const notTyped = Annotation.define<true>();
const mark = StateEffect.define<Place | null>();

const running = StateField.define({
  create: () => Decoration.none,
  update(marks, change) {
    const place = change.effects.find((effect) => effect.is(mark))?.value;
    if (place === undefined) return marks.map(change.changes);
    if (place === null) return Decoration.none;
    const line = change.newDoc.lineAt(place.from);
    const to = Math.min(place.to, line.to);
    const whole = Decoration.line({ class: "running-line" }).range(line.from);
    if (to <= place.from) return Decoration.set(whole);
    return Decoration.set([whole, Decoration.mark({ class: "running" }).range(place.from, to)]);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  private readonly view: EditorView;
  private readonly mode = new Compartment();

  constructor(parent: HTMLElement, isReadOnly: boolean, listener: Listener) {
    const lineAt = (offset: number) => this.view.state.doc.lineAt(offset).number;
    const cursor = () => this.view.state.selection.main;
    const goToCursor = () => {
      if (cursor().empty) listener.clicked(lineAt(cursor().head));
      return true;
    };
    const clickNumber = (_: EditorView, { from }: { from: number }) => {
      listener.clicked(lineAt(from));
      return true;
    };
    this.view = new EditorView({
      parent,
      extensions: [
        lineNumbers({ domEventHandlers: { click: clickNumber } }),
        history(),
        language.indentOnInput(),
        language.bracketMatching(),
        language.syntaxHighlighting(classHighlighter),
        keymap.of([{ key: "Mod-Enter", run: goToCursor }, ...defaultKeymap, ...historyKeymap]),
        keymap.of(isReadOnly ? [] : [indentWithTab]),
        this.mode.of([]),
        running,
        EditorState.readOnly.of(isReadOnly),
        EditorView.contentAttributes.of({
          "aria-label": "Program",
          "aria-describedby": "editor-keys",
          inputmode: isReadOnly ? "none" : "text",
          tabindex: "0",
        }),
        EditorView.domEventObservers({ click: goToCursor }),
        EditorView.updateListener.of(({ docChanged, transactions }) => {
          if (docChanged && !transactions.some((it) => it.annotation(notTyped))) {
            listener.edited(lineAt(cursor().head));
          }
        }),
      ],
    });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  set text(insert: string) {
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    // Undo must not wipe out the program that the page opened with.
    const annotations = [notTyped.of(true), Transaction.addToHistory.of(changes.to > 0)];
    this.view.dispatch({ changes, annotations, effects: mark.of(null) });
  }

  setLanguage(name: string): void {
    const mode = name === "mini" ? MODES.mini : MODES.c;
    if (this.mode.get(this.view.state) !== mode) {
      this.view.dispatch({ effects: this.mode.reconfigure(mode) });
    }
  }

  underline(problems: Problem[]): void {
    const present = problems.filter((problem) => this.holds(problem));
    this.view.dispatch(setDiagnostics(this.view.state, present));
  }

  markRunning(place: Place | null): void {
    const present = place && this.holds(place) ? place : null;
    this.view.dispatch({ effects: mark.of(present) });
    // The text must not move under someone who is typing, nor the page under the slider.
    if (!present || this.view.hasFocus) return;
    const { top, bottom } = this.view.lineBlockAt(present.from);
    const scroller = this.view.scrollDOM;
    if (top < scroller.scrollTop || bottom + 8 > scroller.scrollTop + scroller.clientHeight) {
      scroller.scrollTop = top - scroller.clientHeight / 2;
    }
  }

  /** An answer may be about a text that has since been made shorter. */
  private holds({ to }: Place): boolean {
    return to <= this.view.state.doc.length;
  }
}
