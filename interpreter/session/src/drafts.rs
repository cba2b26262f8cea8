//! Compiling text only to learn what its names mean. Nothing runs, and nothing is kept.

use stackbook_ir::{Function, Mode, Program, Request, Word};
use stackbook_source::{Language, Source};

use crate::Session;
use crate::languages::Languages;

/// The program as it would be with some text in it.
pub struct Draft<'a> {
    pub program: &'a Program,
    /// Those that the text added, its top level among them.
    pub functions: &'a [Function],
    languages: &'a Languages,
    language: Language,
}

impl Draft<'_> {
    /// As [`Session::word`], once the text had run.
    pub fn word(&self, text: &str) -> Option<Word> {
        self.languages.words(self.language, text).into_iter().find(|word| word.text == text)
    }
}

impl Session {
    /// If the text is refused, gives the offset in it that is at fault, if there is one.
    pub fn draft<T>(
        &mut self,
        language: Language,
        text: &str,
        read: impl FnOnce(Draft) -> T,
    ) -> Result<T, Option<usize>> {
        self.settle();
        self.give_compiler_what_is_spare();
        let (program, mut languages) =
            (&mut self.world.program, (*self.world.names.languages).clone());
        let (span, first) = (program.sources.add(Source::new("", text)), program.size().functions);
        let read_file = &mut |_: &str| Err(String::new());
        let request = Request { span, later: &[], mode: Mode::Cell, read_file, arguments: &[] };
        let answer = match languages.compile(language, program, request) {
            Ok(_) => {
                let functions = &program.functions()[first..];
                Ok(read(Draft { program, functions, languages: &languages, language }))
            }
            Err(error) => {
                let mut places = error.labels.iter().map(|label| label.span);
                Err(places.find(|at| at.source == span.source).map(|at| at.start as usize))
            }
        };
        program.sources.remove_from(span.source);
        self.settle();
        answer
    }
}
