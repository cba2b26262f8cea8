//! The C front end: tokens -> syntax tree -> typed tree -> instructions.
//!
//! Only the last stage adds code or data to the program. Recursion follows the nesting of the
//! source, which the limits below bound, and needs the large stack that the host provides.

mod checker;
mod environment;
mod limits;
mod lower;
mod operators;
mod parser;
mod scopes;
mod syntax;
mod tree;
mod types;
mod words;

use stackbook_libc::Library;
use stackbook_machine::{Compiled, Completeness, FrontEnd, Mode, Program, Request, Word};
use stackbook_preprocessor::{self as preprocessor, Macros, Token, is_unfinished, preprocess};
use stackbook_source::{Diagnostic, Source, Sources};

pub use limits::{
    MAX_ALIGNMENT, MAX_CASES, MAX_NESTING, MAX_OBJECT_SIZE, MAX_OPERATORS, MAX_TYPE_PARTS,
};

use checker::{Checked, Setting};
use environment::Environment;
use parser::Parser;

type Result<T, E = Diagnostic> = std::result::Result<T, E>;
type Map<K, V> = rpds::RedBlackTreeMapSync<K, V>;

/// The C compiler, with everything that earlier cells have declared.
#[derive(Clone, Default)]
pub struct C {
    environment: Environment,
    /// `None` before the first cell.
    macros: Option<Macros>,
}

impl FrontEnd for C {
    fn compile(&mut self, program: &mut Program, request: Request<'_>) -> Result<Compiled> {
        let Request { span, mode, read_file, arguments } = request;
        let is_file = matches!(mode, Mode::File);
        let dialect = if is_file { preprocessor::Mode::File } else { preprocessor::Mode::Notebook };
        self.environment.types.layout = program.layout;
        let mut macros = self.macros_for(dialect);
        let source = preprocess(span, &mut program.sources, &mut macros, &Library, read_file)?;
        let written = self
            .parse(&source.tokens, dialect, &macros, |mut parser| parser.unit())
            .map_err(|error| macros.explain(error, &program.sources))?;
        let has_directive = program.sources.text(span).contains('#');
        let defines = has_directive || written.statements.iter().any(syntax::Statement::declares);

        let setting = Setting { mode, macros: &macros, arguments };
        let Checked { unit, mut environment, warnings } =
            checker::check(&written, &setting, &self.environment, &mut program.sources)
                .map_err(|error| macros.explain(error, &program.sources))?;
        let (function, result) = lower::lower(unit, span, is_file, program, &mut environment)?;

        *self = C { environment, macros: Some(macros) };
        let warnings = source.warnings.into_iter().chain(warnings).collect();
        Ok(Compiled { function, result, opens_scopes: false, defines, warnings })
    }

    fn words(&self, prefix: &str) -> Vec<Word> {
        words::starting_with(prefix, &self.environment, self.macros.as_ref())
    }

    fn completeness(&self, text: &str) -> Completeness {
        if is_unfinished(text) {
            return Completeness::Incomplete;
        }
        let dialect = preprocessor::Mode::Notebook;
        let (mut sources, mut macros) = (Sources::default(), self.macros_for(dialect));
        let span = sources.add(Source::new("", text));
        let Ok(source) =
            preprocess(span, &mut sources, &mut macros, &Library, &mut |_| Ok(String::new()))
        else {
            return Completeness::Invalid;
        };
        self.parse(&source.tokens, dialect, &macros, |parser| parser.completeness())
    }
}

impl C {
    fn macros_for(&self, dialect: preprocessor::Mode) -> Macros {
        let earlier = self.macros.clone().filter(|_| dialect == preprocessor::Mode::Notebook);
        earlier.unwrap_or_else(|| Macros::new(dialect, self.environment.types.layout.pointer_size))
    }

    fn parse<T>(
        &self,
        tokens: &[Token],
        dialect: preprocessor::Mode,
        macros: &Macros,
        goal: impl FnOnce(Parser<'_>) -> T,
    ) -> T {
        goal(Parser::new(tokens, dialect, &|name| {
            checker::is_type_name(name, &self.environment, macros)
        }))
    }
}
