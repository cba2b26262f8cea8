//! The C front end: tokens -> syntax tree -> typed tree -> instructions.
//!
//! Only the last stage adds code or data to the program. Recursion follows the nesting of the
//! source, which the limits below bound, and needs the large stack that the host provides.

mod checker;
mod declared;
mod environment;
mod hoisting;
mod limits;
mod linker;
mod lowering;
mod notebook;
mod operators;
mod parser;
mod program;
mod scopes;
mod survey;
mod syntax;
mod tree;
mod types;
mod words;

use stackbook_c_headers::Library;
use stackbook_ir::{Compiled, Completeness, FrontEnd, Mode, Program, Request, Word};
use stackbook_preprocessor::{self as preprocessor, is_unfinished, preprocess};
use stackbook_source::{Diagnostic, Source, Sources};

pub use limits::{
    MAX_ALIGNMENT, MAX_CASES, MAX_NESTING, MAX_OBJECT_SIZE, MAX_OPERATORS, MAX_TYPE_PARTS,
};
pub use survey::{Linkage, definition_in};

use environment::Environment;
use linker::Scope;
use notebook::Notebook;
use parser::Parser;

type Result<T, E = Diagnostic> = std::result::Result<T, E>;
type Map<K, V> = rpds::RedBlackTreeMapSync<K, V>;

/// The C compiler, with everything that earlier cells have declared.
#[derive(Clone, Default)]
pub struct C {
    environment: Environment,
    notebook: Notebook,
}

impl FrontEnd for C {
    fn compile(&mut self, program: &mut Program, request: Request<'_>) -> Result<Compiled> {
        self.environment.types.layout = program.layout;
        let texts = [&[request.span], request.later].concat();
        let compiled = match request.mode {
            Mode::File => program::compile(request, &mut self.environment, program),
            _ => self.notebook.compile(request, &mut self.environment, program),
        };
        compiled.map_err(|error| survey::explain_language(error, &texts, &program.sources))
    }

    fn words(&self, prefix: &str) -> Vec<Word> {
        words::starting_with(prefix, &self.environment, &self.notebook.macros(&self.environment))
    }

    fn completeness(&self, text: &str) -> Completeness {
        if is_unfinished(text) {
            return Completeness::Incomplete;
        }
        let dialect = preprocessor::Mode::Notebook;
        let (mut sources, mut macros) =
            (Sources::default(), self.notebook.macros(&self.environment));
        let span = sources.add(Source::new("", text));
        let Ok(source) =
            preprocess(span, &mut sources, &mut macros, &Library, &mut |_| Ok(String::new()))
        else {
            return Completeness::Invalid;
        };
        let is_type =
            &|name: &str| checker::is_type_name(name, &Scope::Shared, &self.environment, &macros);
        Parser::new(&source.tokens, dialect, is_type).completeness()
    }
}
