//! The reports on a name that nothing defines.

use stackbook_source::{Diagnostic, Span, name_error, nearest_name};

use super::Linker;
use crate::environment::Role;
use crate::tree::GlobalIndex;

impl Linker {
    pub fn no_main(&self, start: Span) -> Diagnostic {
        let error = name_error("This program has no `main` function to start at.", start);
        self.suggest("main", error.lacking("main"))
    }

    pub fn never_defined(&self, index: GlobalIndex, used: Span) -> Diagnostic {
        let global = &self.globals[index];
        let name = global.name.as_deref().unwrap_or_default();
        if let Some(reason) = self.withheld.get(name) {
            return Diagnostic::clone(reason).label(used, "needed here");
        }
        let error = name_error(format!("`{name}` is declared, but never defined."), used);
        let error = self.suggest(name, error.lacking(name).label(global.span, "declared here"));
        error.help(match global.ty.is_function() {
            true => "A prototype only promises a function. One file must give it a body.",
            false => {
                "`extern` only promises a variable. One file must declare it without that word."
            }
        })
    }

    /// Points at a definition whose name is spelt nearly alike.
    fn suggest(&self, name: &str, error: Diagnostic) -> Diagnostic {
        let defined = self.globals.iter().filter(|it| it.role == Role::TopLevel && it.defined);
        let defined = defined.filter(|it| it.same_as.is_none());
        let nearest = nearest_name(name, defined.clone().filter_map(|it| it.name.as_deref()));
        match nearest.zip(defined.clone().find(|it| it.name.as_deref() == nearest)) {
            Some((nearest, global)) => error
                .label(global.span, "this is defined")
                .help(format!("Did you mean `{nearest}`?")),
            None => error,
        }
    }
}
