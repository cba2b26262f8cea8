//! `%memory`: all of memory, or what some expressions reach.

use stackbook_inspect::{Inspector, Options, Subject, Variable};
use stackbook_pictures::Figure;
use stackbook_snapshot::Snapshot;
use stackbook_source::{Diagnostic, ErrorKind, Language, nearest_name, quoted};

use super::{Outcome, Runner};
use crate::command::{Expression, is_name};

impl Runner<'_> {
    pub(super) fn memory(&mut self, expressions: &[Expression], language: Language) -> Outcome {
        let (mut variables, mut arguments, mut names) = (Vec::new(), Vec::new(), Vec::new());
        let has_types = expressions.iter().any(|it| it.as_type.is_some());
        let language = if has_types { Language::C } else { language };
        for expression in expressions {
            let Expression { code, as_type, .. } = expression;
            match as_type {
                None if is_name(code) => {
                    variables.push(Subject::Variable(self.variable(expression, language)?))
                }
                None => {
                    self.session.evaluate(language, code, |_, _| ())?;
                    arguments.push(format!("({code})"));
                    names.push(code.clone());
                }
                Some(ty) => {
                    arguments.push(self.reinterpreted(expression, ty)?);
                    names.push(format!("{code} as {ty}"));
                }
            }
        }
        let lens = &self.outlet.preferences.lens;
        let capture = |look: Inspector, subjects: &[Subject]| -> Snapshot {
            look.through(lens).capture(&Options {
                subjects,
                code: subjects.is_empty(),
                thorough: true,
                ..Options::default()
            })
        };
        // All the expressions are worked out in one go, as the arguments of `show`, because what
        // they allocate and the types that they name last no longer than that.
        let call = format!("__builtin_show({}, \"\")", arguments.join(", "));
        let call = if language == Language::C { format!("({call}, 0)") } else { call };
        let picture = match arguments.is_empty() {
            true => capture(self.session.look(), &variables),
            false => self.session.evaluate(language, &call, |look, _| {
                let mut subjects = look.shown().subjects;
                subjects.iter_mut().zip(&names).for_each(|(subject, name)| subject.rename(name));
                capture(look, &[variables, subjects].concat())
            })?,
        };
        self.outlet.draw(Figure::Picture(&picture));
        Ok(())
    }

    /// C for the bytes of a place, or those that a pointer points at, as another type.
    fn reinterpreted(&mut self, expression: &Expression, ty: &str) -> Outcome<String> {
        let code = &expression.code;
        let is_pointer = |look: Inspector, value: &Variable| look.target_size(value).is_some();
        let is_pointer = self.session.evaluate(Language::C, code, is_pointer)?;
        let address = if is_pointer { format!("({code})") } else { format!("&({code})") };
        let size = |look: Inspector, it: &Variable| look.value(it).bits;
        let wanted = self.session.evaluate(Language::C, &format!("sizeof({ty})"), size)?;
        let place = format!("*(__typeof__({ty}) *){address}");
        let room = self.session.locate(Language::C, &place, |_, place| u64::from(place.size))?;
        if room < wanted {
            let [room, wanted] = [room, wanted].map(|size| stackbook_source::counted(size, "byte"));
            let message = format!("{} takes {wanted}, but only {room} are there.", quoted(ty));
            return Err(
                self.reject(Diagnostic::new(ErrorKind::OutOfBounds, message).at(expression.span))
            );
        }
        Ok(place)
    }

    /// A top-level variable of the cell's language or, failing that, of the other.
    fn variable(&self, expression: &Expression, language: Language) -> Outcome<Variable> {
        let (look, name) = (self.session.look(), &expression.code);
        let languages = [language, Language::Mini, Language::C];
        languages.into_iter().find_map(|language| look.global(name, language)).ok_or_else(|| {
            let message = format!("There is no top-level variable {}.", quoted(name));
            let error = Diagnostic::new(ErrorKind::NameError, message).at(expression.span);
            let globals = look.globals();
            self.reject(match nearest_name(name, globals.iter().map(|it| it.name.as_str())) {
                Some(meant) => error.help(format!("Did you mean `{meant}`?")),
                None => error.help("`%env` lists the variables."),
            })
        })
    }
}
