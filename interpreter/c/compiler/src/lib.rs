//! The C front end: tokens -> syntax tree -> typed tree -> instructions.
//!
//! Only the last stage adds code or data to the program. Recursion follows the nesting of the
//! source, which the limits below bound, and needs the large stack that the host provides.

mod checker;
mod environment;
mod hoisting;
mod limits;
mod lowering;
mod operators;
mod parser;
mod scopes;
mod syntax;
mod tree;
mod types;
mod words;

use stackbook_c_headers::Library;
use stackbook_ir::{Compiled, Completeness, FrontEnd, Mode, Program, Request, Word};
use stackbook_preprocessor::{self as preprocessor, Macros, is_unfinished, preprocess};
use stackbook_source::{Diagnostic, Source, Sources, Span};

pub use limits::{
    MAX_ALIGNMENT, MAX_CASES, MAX_NESTING, MAX_OBJECT_SIZE, MAX_OPERATORS, MAX_TYPE_PARTS,
};

use checker::{Checked, Setting};
use environment::Environment;
use lowering::Lowered;
use parser::Parser;
use syntax::Statement;

type Result<T, E = Diagnostic> = std::result::Result<T, E>;
type Map<K, V> = rpds::RedBlackTreeMapSync<K, V>;

/// The C compiler, with everything that earlier cells have declared.
#[derive(Clone, Default)]
pub struct C {
    environment: Environment,
    /// `None` before the first cell.
    macros: Option<Macros>,
    /// The names of the function definitions that were compiled ahead of their part of a cell.
    hoisted: rpds::HashTrieSetSync<Span>,
}

impl FrontEnd for C {
    fn compile(&mut self, program: &mut Program, request: Request<'_>) -> Result<Compiled> {
        let Request { span, later, mode, read_file, arguments } = request;
        let is_file = matches!(mode, Mode::File);
        let dialect = if is_file { preprocessor::Mode::File } else { preprocessor::Mode::Notebook };
        self.environment.types.layout = program.layout;
        let mut macros = self.macros_for(dialect);
        let source = preprocess(span, &mut program.sources, &mut macros, &Library, read_file)?;
        let lasting_macros = macros.clone();
        let tokens = |&part| {
            let sources = &mut program.sources;
            preprocess(part, sources, &mut macros, &Library, read_file).map(|it| it.tokens)
        };
        let later: Vec<_> = later.iter().map(tokens).collect::<Result<_>>()?;
        let is_type = &|name: &str| checker::is_type_name(name, &self.environment, &macros);
        let parser = Parser::new(&source.tokens, dialect, is_type);
        let mut written = hoisting::first_part(parser, &source.tokens, &later)
            .map_err(|error| macros.explain(error, &program.sources))?;
        let has_directive = program.sources.text(span).contains('#');
        let defines = has_directive || written.statements.iter().any(Statement::declares);
        let defines = defines || !written.later.is_empty();
        let name_of = |statement: &Statement| statement.function().map(|it| it.name.span);
        written.statements.retain(|it| name_of(it).is_none_or(|at| !self.hoisted.contains(&at)));

        let setting = Setting { mode, macros: &macros, arguments };
        let Checked { unit, mut environment, warnings } =
            checker::check(&written, &setting, &self.environment, &mut program.sources)
                .map_err(|error| macros.explain(error, &program.sources))?;
        let Lowered { function, result, status } =
            lowering::lower(unit, span, is_file, program, &mut environment)?;

        (self.environment, self.macros) = (environment, Some(lasting_macros));
        written.later.iter().filter_map(name_of).for_each(|at| self.hoisted.insert_mut(at));
        let warnings = source.warnings.into_iter().chain(warnings).collect();
        let starts_program = status.is_some();
        Ok(Compiled {
            function,
            result,
            status,
            defines,
            starts_program,
            warnings,
            ..Compiled::default()
        })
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
        let is_type = &|name: &str| checker::is_type_name(name, &self.environment, &macros);
        Parser::new(&source.tokens, dialect, is_type).completeness()
    }
}

impl C {
    fn macros_for(&self, dialect: preprocessor::Mode) -> Macros {
        let earlier = self.macros.clone().filter(|_| dialect == preprocessor::Mode::Notebook);
        earlier.unwrap_or_else(|| Macros::new(dialect, self.environment.types.layout.pointer_size))
    }
}
