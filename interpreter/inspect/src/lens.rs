//! What the user has asked of pictures: how all of them are drawn, and what one is to show.

use stackbook_ir::{TypeId, Value};
use stackbook_snapshot::Style;

use crate::Variable;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lens {
    pub style: Style,
    /// The variables that are left out, each as `x` or as `function.x`.
    pub hidden: Vec<String>,
}

/// Where a picture that shows only a part of memory starts from.
#[derive(Clone, Debug)]
pub enum Subject {
    /// A variable, which is drawn where it lives.
    Variable(Variable),
    /// Some bytes under a name and type of their own. Pointers into them lead there.
    Place(Variable),
    Value {
        name: String,
        ty: TypeId,
        value: Value,
    },
}

impl Lens {
    pub(crate) fn hides(&self, function: &str, name: &str) -> bool {
        let bare = name.rsplit(['.', ':']).next().unwrap_or(name);
        self.hidden
            .iter()
            .any(|it| it == name || it == bare || it.split_once('.') == Some((function, name)))
    }
}

impl Subject {
    pub fn rename(&mut self, new: &str) {
        if let Subject::Place(Variable { name, .. }) | Subject::Value { name, .. } = self {
            new.clone_into(name);
        }
    }
}
