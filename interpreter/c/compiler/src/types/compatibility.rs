//! When two types may stand for each other.

use super::{Kind, Length, Signature, Type};

impl Type {
    pub fn is_compatible(&self, other: &Type) -> bool {
        self.constant == other.constant && self.matches(other)
    }

    /// Compatibility, apart from a `const` on either type itself.
    pub fn matches(&self, other: &Type) -> bool {
        match (&self.kind, &other.kind) {
            (Kind::Enum(a, _), Kind::Enum(b, _)) => a.id == b.id,
            (Kind::Enum(_, a), Kind::Integer(b)) | (Kind::Integer(a), Kind::Enum(_, b)) => a == b,
            (Kind::Pointer(a), Kind::Pointer(b)) => a.is_compatible(b),
            (Kind::Array(a, m), Kind::Array(b, n)) => {
                let differ = matches!((m, n), (Length::Known(m), Length::Known(n)) if m != n);
                !differ && a.is_compatible(b)
            }
            (Kind::Function(a), Kind::Function(b)) => a.is_compatible(b),
            (a, b) => a == b,
        }
    }

    /// Whether an object of one type can stay in use as an object of the other.
    pub fn is_unchanged_from(&self, old: &Type) -> bool {
        self.is_compatible(old)
            && self.known_length() == old.known_length()
            && self.tag() == old.tag()
    }

    /// Of two compatible types, the one that says more.
    pub fn composite(self, earlier: &Type) -> Type {
        let vague = self.is_unsized_array() || self.signature().is_some_and(|it| !it.prototyped);
        if vague { earlier.clone() } else { self }
    }
}

impl Signature {
    fn is_compatible(&self, other: &Signature) -> bool {
        let same_parameters = || {
            self.variadic == other.variadic
                && self.parameters.len() == other.parameters.len()
                && self.parameters.iter().zip(&other.parameters).all(|(a, b)| a.matches(b))
        };
        self.result.matches(&other.result)
            && (!self.prototyped || !other.prototyped || same_parameters())
    }
}
