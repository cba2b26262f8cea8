//! The two front ends, each with the names that it has defined.

use stackbook_c::C;
use stackbook_ir::{CallRules, Compiled, Completeness, FrontEnd, Program, Request, Word};
use stackbook_mini::Mini;
use stackbook_source::{Diagnostic, Language};

#[derive(Clone, Default)]
pub(crate) struct Languages {
    pub mini: Mini,
    c: C,
}

impl Languages {
    pub fn under(rules: CallRules) -> Languages {
        Languages { mini: Mini::under(rules), c: C::default() }
    }

    pub fn compile(
        &mut self,
        language: Language,
        program: &mut Program,
        request: Request<'_>,
    ) -> Result<Compiled, Diagnostic> {
        let span = request.span;
        let compiled = match language {
            Language::Mini => self.mini.compile(program, request),
            Language::C => self.c.compile(program, request),
        };
        // Running out while an earlier definition is compiled again must not count against that.
        let verdict = program.sources.allowance.renew(span);
        let compiled = compiled.and_then(|compiled| verdict.map(|()| compiled))?;
        program.link()?;
        Ok(compiled)
    }

    pub fn words(&self, language: Language, prefix: &str) -> Vec<Word> {
        match language {
            Language::Mini => self.mini.words(prefix),
            Language::C => self.c.words(prefix),
        }
    }

    pub fn completeness(&self, language: Language, text: &str) -> Completeness {
        match language {
            Language::Mini => self.mini.completeness(text),
            Language::C => self.c.completeness(text),
        }
    }
}
