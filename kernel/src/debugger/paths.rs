//! The expression that reaches a row of the tree of variables, such as `list->next->value`.

use stackbook_notebook::debug::{Inspector, Variable};
use stackbook_source::is_in_name;

#[derive(Clone)]
pub struct Path {
    text: String,
    /// It needs brackets before `.`, `->` or `[`.
    is_loose: bool,
    /// The size of what it points at, if it is a C pointer.
    target_size: Option<u32>,
    /// It stands for an anonymous member, whose own members are reached through its holder.
    is_anonymous: bool,
}

impl Path {
    /// Nothing for a variable that has no name of its own here, as another function's `static`.
    pub fn of_variable(variable: &Variable, look: Inspector) -> Option<Path> {
        let path = Path::of_expression(&variable.name, variable, look);
        (!path.is_loose).then_some(path)
    }

    pub fn of_expression(text: &str, value: &Variable, look: Inspector) -> Path {
        Path::new(text.into(), !text.chars().all(is_in_name), value, look)
    }

    pub fn expression(&self) -> Option<&str> {
        (!self.is_anonymous).then_some(&self.text)
    }

    pub fn to_child(&self, child: &Variable, look: Inspector) -> Path {
        let holder = if self.is_loose { format!("({})", self.text) } else { self.text.clone() };
        let name = &child.name;
        let text = match (name.chars().next(), self.target_size) {
            (None, _) => return Path { is_anonymous: true, ..self.clone() },
            (Some('*'), _) => return Path::new(format!("*{holder}"), true, child, look),
            (Some('['), Some(size)) if size > child.size => format!("(*{holder}){name}"),
            (Some('['), _) => format!("{holder}{name}"),
            (_, Some(_)) => format!("{holder}->{name}"),
            (_, None) => format!("{holder}.{name}"),
        };
        Path::new(text, false, child, look)
    }

    fn new(text: String, is_loose: bool, value: &Variable, look: Inspector) -> Path {
        Path { text, is_loose, target_size: look.target_size(value), is_anonymous: false }
    }
}
