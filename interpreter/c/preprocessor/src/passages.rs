//! A notebook's text in pieces that can each be read again, once macros have changed.

use std::collections::BTreeSet;
use std::sync::Arc;

use stackbook_source::Span;

use crate::Macros;
use crate::lexer::Lexeme;
use crate::macros::Entry;
use crate::reader::Reader;

/// Text that starts and ends outside every bracket, conditional, macro and included file.
#[derive(Clone, Debug)]
pub struct Passage {
    pub span: Span,
    /// The macros that it expands or tests.
    pub uses: Vec<Arc<str>>,
    /// The macros that it defines or undefines.
    pub sets: Vec<Arc<str>>,
    /// It has an `#if`, so other macros may make it define other things.
    pub has_conditions: bool,
    pub(crate) before: Arc<Macros>,
}

impl Passage {
    #[must_use]
    pub fn followed_by(mut self, next: Passage) -> Passage {
        self.span = self.span.to(next.span);
        self.uses.extend(next.uses);
        self.sets.extend(next.sets);
        self.has_conditions |= next.has_conditions;
        self
    }
}

/// What a passage is read against, the second time.
#[derive(Clone, Copy)]
pub struct Rereading<'a> {
    /// The macros as the passage's own cell left them.
    pub cell_end: &'a Macros,
    pub newest: &'a Macros,
    /// Whether the passage means by this word a variable, function or type of the notebook.
    pub means_top_level_name: &'a dyn Fn(&str) -> bool,
}

/// Finds the passages while the text is read.
pub(crate) struct Cutter {
    passages: Vec<Passage>,
    /// All that has not been cut off yet.
    rest: Span,
    before: Arc<Macros>,
    uses: BTreeSet<Arc<str>>,
    sets: BTreeSet<Arc<str>>,
    has_conditions: bool,
    brackets: usize,
    /// Whether `before` will not do for the next passage.
    pub macros_have_changed: bool,
}

impl Cutter {
    pub fn new(span: Span, macros: &Macros) -> Cutter {
        let (passages, uses, sets, has_conditions, brackets, macros_have_changed) =
            Default::default();
        let before = Arc::new(macros.clone());
        Cutter {
            passages,
            rest: span,
            before,
            uses,
            sets,
            has_conditions,
            brackets,
            macros_have_changed,
        }
    }

    pub fn note_setting(&mut self, name: &Arc<str>) {
        self.sets.insert(name.clone());
    }

    pub fn finish(mut self) -> Vec<Passage> {
        self.cut(self.rest.end);
        self.passages
    }

    fn cut(&mut self, end: u32) {
        self.passages.push(Passage {
            span: Span { end, ..self.rest },
            uses: std::mem::take(&mut self.uses).into_iter().collect(),
            sets: std::mem::take(&mut self.sets).into_iter().collect(),
            has_conditions: std::mem::take(&mut self.has_conditions),
            before: self.before.clone(),
        });
        self.rest.start = end;
    }
}

impl Reader<'_> {
    /// Ends a passage after a lexeme that has just been given out, if one can end there.
    pub fn cut_after(&mut self, lexeme: &Lexeme) {
        let is_written_here = self.expansion.is_idle() && self.is_in_plain_text();
        let cutter = &mut self.cutter;
        match lexeme.text() {
            "(" | "[" | "{" => cutter.brackets += 1,
            ")" | "]" | "}" => cutter.brackets = cutter.brackets.saturating_sub(1),
            _ => {}
        }
        if is_written_here && cutter.brackets == 0 && (lexeme.is(";") || lexeme.is("}")) {
            cutter.cut(lexeme.span.end);
            if std::mem::take(&mut cutter.macros_have_changed) {
                cutter.before = Arc::new(self.macros.clone());
            }
        }
    }

    /// What directives have made of a name here, if any has named it. It `is_tested` by an `#if`.
    pub fn entry(&mut self, name: &Arc<str>, is_tested: bool) -> Option<Entry> {
        if matches!(&**name, "assert" | "__assert_fail") {
            return self.macros.own_entry(name).cloned();
        }
        let own = self.macros.entry(name);
        let newer = self.rereading.and_then(|it| self.newer_entry(it, name, own, is_tested));
        let entry = newer.or_else(|| own.cloned());
        self.cutter.has_conditions |= is_tested;
        if is_tested || entry.is_some() {
            self.cutter.uses.insert(name.clone());
        }
        entry
    }

    /// What a later cell has made of a name, where that counts for this passage.
    fn newer_entry(
        &self,
        Rereading { cell_end, newest, means_top_level_name }: Rereading,
        name: &str,
        own: Option<&Entry>,
        is_tested: bool,
    ) -> Option<Entry> {
        let newest = newest.entry(name)?;
        let directive = |entry: &Entry| entry.directive;
        let cell_sets_it_later = own.map(directive) != cell_end.entry(name).map(directive);
        let is_private_to_a_file =
            self.macros.is_for_file() && (newest.in_file || own.is_some_and(|it| it.in_file));
        if cell_sets_it_later || is_private_to_a_file {
            return None;
        }
        let was_macro = own.is_some_and(|it| it.definition.is_some());
        match &newest.definition {
            _ if is_tested => Some(newest.clone()),
            // An `#undef` is no new definition, so the last one stands.
            None if was_macro && !means_top_level_name(name) => {
                Some(Entry { definition: Some(newest.former.clone()?), ..newest.clone() })
            }
            // A new macro must not capture a local variable, a member or a library function.
            Some(_) if !was_macro && !means_top_level_name(name) && self.is_written(name) => None,
            _ => Some(newest.clone()),
        }
    }
}
