//! What a call of `show` has asked for.

use stackbook_ir::{Passing, Shown, TypeId, Value};

use crate::{Inspector, Subject, Variable};

const LONGEST_CAPTION: usize = 400;

#[derive(Default)]
pub struct Request {
    /// With none, all of memory is wanted.
    pub subjects: Vec<Subject>,
    pub caption: Option<String>,
}

impl Inspector<'_> {
    /// The arguments of the latest `show`. Ask before its caller goes on.
    pub fn shown(self) -> Request {
        let mut request = Request::default();
        for (Shown { span, ty, passing }, value) in Shown::arguments(self.machine.shown()) {
            let name =
                self.program.sources.text(span).split_whitespace().collect::<Vec<_>>().join(" ");
            let subject = match passing {
                Passing::Caption => {
                    request.caption = Some(self.caption(value, ty)).filter(|it| !it.is_empty());
                    continue;
                }
                Passing::Name => self.in_scope(&name).map(Subject::Variable),
                Passing::Place => self
                    .referent(value, ty)
                    .map(|it| Subject::Place(Variable { name: name.clone(), ..it })),
                Passing::Value => Some(Subject::Value { name: name.clone(), ty, value }),
            };
            request.subjects.push(subject.unwrap_or(Subject::Value {
                name,
                ty,
                value: Value::UNINITIALIZED,
            }));
        }
        request
    }

    /// The variable that a name means in the innermost call.
    fn in_scope(self, name: &str) -> Option<Variable> {
        let frame = self.machine.frames(self.program).next()?;
        let function = self.program.function(frame.function);
        let local = self.variables(frame).into_iter().rfind(|it| it.name == name);
        let own = format!("{}.{name}", function.name);
        let file = &self.program.sources.get(function.span.source).name;
        let own_static = || self.globals().into_iter().find(|it| it.name == own);
        let any_static = || self.globals().into_iter().rfind(|it| it.name == name);
        local
            .or_else(own_static)
            .or_else(|| self.global(&format!("{file}:{name}"), function.language))
            .or_else(|| self.global(name, function.language))
            .or_else(any_static)
    }

    fn caption(self, text: Value, ty: TypeId) -> String {
        let quoted = self.value_text(text, ty, LONGEST_CAPTION);
        let inside = quoted.strip_prefix('"').unwrap_or(&quoted);
        let mut characters = inside.strip_suffix('"').unwrap_or(inside).chars();
        let mut caption = String::new();
        while let Some(character) = characters.next() {
            match character {
                plain if plain != '\\' => caption.push(plain),
                _ => match characters.next() {
                    Some('n' | 't' | 'r') => caption.push(' '),
                    Some(plain @ ('"' | '\\')) => caption.push(plain),
                    other => caption.extend(['\\'].into_iter().chain(other)),
                },
            }
        }
        caption
    }
}
