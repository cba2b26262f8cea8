//! A program of plain C files, each a translation unit with its own macros, types and `static`s.

use std::sync::Arc;

use stackbook_c_headers::Library;
use stackbook_ir::{Compiled, Mode, Program, Request};
use stackbook_preprocessor::{self as preprocessor, Macros, preprocess};
use stackbook_source::{Diagnostic, Sources, Span};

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
}

pub fn compile(
    mut request: Request,
    environment: &mut Environment,
    program: &mut Program,
) -> Result<Compiled> {
    let (sources, mut warnings) = (&mut program.sources, Vec::new());
    let spans = [&[request.span], request.later].concat();
    let read = |&span| read(span, &mut request, environment, sources, &mut warnings);
    let files: Vec<_> = spans.iter().map(read).collect::<Result<_>>()?;
    let setting = Setting { mode: Mode::File, arguments: request.arguments };
    let mut checker =
        Checker::new(&setting, Linker::new(environment.clone()), &files[0].macros, sources);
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
    let unit = checker.finish(main.unit.start)?;
    warnings.append(&mut checker.warnings);
    *environment = checker.linker.into_environment();
    let lowered = lowering::lower(unit, None, request.span, program, environment)?;
    Ok(Compiled { defines: true, starts_program: true, warnings, ..lowered })
}

fn read(
    span: Span,
    request: &mut Request,
    environment: &Environment,
    sources: &mut Sources,
    warnings: &mut Vec<Diagnostic>,
) -> Result<File> {
    let dialect = preprocessor::Mode::File;
    let mut macros = Macros::new(dialect, environment.types.layout.pointer_size);
    let source = preprocess(span, sources, &mut macros, &Library, request.read_file)?;
    warnings.extend(source.warnings);
    let scope = match request.later {
        [] => Scope::Shared,
        _ => Scope::Unit { path: sources.get(span.source).name.as_str().into() },
    };
    let is_type = &|name: &str| checker::is_type_name(name, &scope, environment, &macros);
    let unit = Parser::new(&source.tokens, dialect, is_type).unit();
    let unit = unit.map_err(|error| macros.explain(error, sources))?;
    Ok(File { unit, macros, standing: Standing { scope: Arc::new(scope), superseded: None } })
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
    for File { unit, macros, standing } in files {
        checker.begin_unit(unit, macros, standing.clone());
        for statement in &unit.statements {
            (checker.top_level_statement(statement))
                .map_err(|error| macros.explain(error, checker.sources))?;
        }
    }
    Ok(())
}
