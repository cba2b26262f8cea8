//! A program of plain C files, each a translation unit with its own macros, types and `static`s.

use std::sync::Arc;

use stackbook_c_headers::Library;
use stackbook_ir::{Compiled, Mode, Program, Request};
use stackbook_preprocessor::{self as preprocessor, Macros, preprocess};
use stackbook_source::{Diagnostic, FileKind, Sources, Span};

use crate::checker::{self, Checker, Setting};
use crate::declared::declared_by;
use crate::environment::Environment;
use crate::linker::{Linker, Scope, Standing};
use crate::parser::Parser;
use crate::syntax::Unit;
use crate::{Result, lowering};

struct File {
    unit: Unit,
    macros: Macros,
    standing: Standing,
    is_cpp: bool,
}

pub fn compile(
    mut request: Request,
    environment: &mut Environment,
    program: &mut Program,
) -> Result<Compiled> {
    let (sources, mut warnings) = (&mut program.sources, Vec::new());
    let macros = first_macros(preprocessor::Mode::File, environment, sources)?;
    let files = read_all(&mut request, &macros, environment, sources, &mut warnings)?;
    let setting = Setting { mode: Mode::File, arguments: request.arguments };
    let mut checker = Checker::new(&setting, Linker::new(environment.clone()), &macros, sources);
    let has_main = |file: &&File| {
        file.unit
            .statements
            .iter()
            .any(|it| it.function().is_some_and(|it| &*it.name.text == "main"))
    };
    check(&files, &mut checker)?;
    warnings.extend(checker.linker.link_units(checker.sources)?);
    let main = files.iter().find(has_main).unwrap_or(&files[0]);
    checker.begin_unit(&main.unit, &main.macros, main.standing.clone());
    // A file often starts with what its headers hold.
    let mut spans = main.unit.statements.iter().map(|it| it.span);
    let start = spans.find(|it| it.source == request.span.source);
    let unit = checker.finish(start.unwrap_or(main.unit.start))?;
    warnings.append(&mut checker.warnings);
    *environment = checker.linker.into_environment();
    let lowered = lowering::lower(unit, None, request.span, program, environment)?;
    Ok(Compiled { defines: true, starts_program: true, warnings, ..lowered })
}

/// What linking says of files that a notebook loads together. Any other mistake is left for the
/// loading of each to report, since it may use what cells have defined.
pub fn check_links(
    request: &mut Request,
    macros: &Macros,
    environment: &Environment,
    sources: &mut Sources,
) -> Result<Vec<Diagnostic>> {
    let mut empty = Environment::default();
    empty.types.layout = environment.types.layout;
    let files = read_all(request, macros, &empty, sources, &mut Vec::new()).unwrap_or_default();
    let setting = Setting { mode: Mode::Definitions, arguments: &[] };
    let mut checker = Checker::new(&setting, Linker::new(empty), macros, sources);
    check(&files, &mut checker)
        .map_or(Ok(Vec::new()), |()| checker.linker.link_units(checker.sources))
}

/// The macros before any text has been read: those of the command line.
pub fn first_macros(
    dialect: preprocessor::Mode,
    environment: &Environment,
    sources: &mut Sources,
) -> Result<Macros> {
    let mut macros = Macros::new(dialect, environment.types.layout.pointer_size);
    if let Some(span) = sources.predefined {
        preprocess(span, sources, &mut macros, &Library, &mut |_| Err(String::new()))?;
    }
    Ok(macros)
}

fn read_all(
    request: &mut Request,
    macros: &Macros,
    environment: &Environment,
    sources: &mut Sources,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<File>> {
    let spans = [&[request.span], request.later].concat();
    let read = |&span| read(span, request, macros.clone(), environment, sources, warnings);
    spans.iter().map(read).collect()
}

fn read(
    span: Span,
    request: &mut Request,
    mut macros: Macros,
    environment: &Environment,
    sources: &mut Sources,
    warnings: &mut Vec<Diagnostic>,
) -> Result<File> {
    let dialect = macros.mode();
    // The C that is saved as C++ takes `bool` for granted.
    let is_cpp = FileKind::of(&sources.get(span.source).name) == Some(FileKind::CPlusPlus);
    if is_cpp {
        macros.include("stdbool.h");
    }
    let source = preprocess(span, sources, &mut macros, &Library, request.read_file)?;
    warnings.extend(source.warnings);
    let scope = match request.later {
        [] => Scope::Shared,
        _ => Scope::Unit { path: sources.get(span.source).name.as_str().into() },
    };
    let is_type = &|name: &str| checker::is_type_name(name, &scope, environment, &macros);
    let mut parser = Parser::new(&source.tokens, dialect, is_type);
    parser.is_cpp = is_cpp;
    let unit = parser.unit().map_err(|error| macros.explain(error, sources))?;
    Ok(File {
        unit,
        macros,
        is_cpp,
        standing: Standing { scope: Arc::new(scope), superseded: None },
    })
}

fn check<'a>(files: &'a [File], checker: &mut Checker<'a, '_>) -> Result<()> {
    for File { unit, standing, .. } in files {
        let declared = unit.statements.iter().flat_map(declared_by);
        let names = declared.filter(|it| it.has_linkage() && it.is_definition).map(|it| {
            match it.is_static {
                true => standing.scope.stored(it.key(), &checker.linker.environment).name,
                false => it.key().name,
            }
        });
        checker.linker.upcoming.extend(names.collect::<Vec<_>>());
    }
    for File { unit, macros, standing, is_cpp } in files {
        checker.begin_unit(unit, macros, standing.clone());
        checker.top_level.is_cpp = *is_cpp;
        for statement in &unit.statements {
            (checker.top_level_statement(statement))
                .map_err(|error| macros.explain(error, checker.sources))?;
        }
        checker.resolve_aliases()?;
    }
    Ok(())
}
