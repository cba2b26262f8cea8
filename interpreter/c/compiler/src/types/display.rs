//! Types as a user would write them.

use std::fmt;

use super::{Integer, Kind, Length, Precision, Rank, Signature, Type};

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.declaring(""))
    }
}

impl Type {
    /// A declaration of `inner` with this type: `int (*inner)[3]`.
    pub fn declaring(&self, inner: &str) -> String {
        let qualifier = if self.constant { "const " } else { "" };
        let base = match (&self.alias, &self.kind) {
            (Some(alias), _) => alias.to_string(),
            (_, Kind::Pointer(pointee)) => {
                let starred = format!("*{qualifier}{inner}");
                let starred = starred.trim_end();
                if pointee.alias.is_none() && (pointee.is_array() || pointee.is_function()) {
                    return pointee.declaring(&format!("({starred})"));
                }
                return pointee.declaring(starred);
            }
            (_, Kind::Array(element, length)) => {
                return element.declaring(&format!("{inner}[{length}]"));
            }
            (_, Kind::Function(signature)) => {
                return signature
                    .result
                    .declaring(&format!("{inner}({})", signature.parameter_list()));
            }
            (_, Kind::Void) => "void".into(),
            (_, Kind::Integer(integer)) => integer.spelling(),
            (_, Kind::Float(Precision::Float)) => "float".into(),
            (_, Kind::Float(Precision::Double)) => "double".into(),
            (_, Kind::Float(Precision::LongDouble)) => "long double".into(),
            (_, Kind::Record(tag) | Kind::Enum(tag, _)) => {
                format!("{} {}", tag.keyword, tag.name.as_deref().unwrap_or("{...}"))
            }
        };
        let gap = if inner.is_empty() || inner.starts_with('[') { "" } else { " " };
        format!("{qualifier}{base}{gap}{inner}")
    }
}

impl Signature {
    fn parameter_list(&self) -> String {
        if self.prototyped && self.parameters.is_empty() {
            return "void".into();
        }
        let parameters = self.parameters.iter().map(Type::to_string);
        parameters.chain(self.variadic.then(|| "...".into())).collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Length::Known(length) => write!(f, "{length}"),
            Length::Unknown => Ok(()),
            Length::Variable(_) => f.write_str("*"),
        }
    }
}

impl Integer {
    fn spelling(self) -> String {
        let plain = match (self.rank, self.signed) {
            (Rank::Bool, _) => "_Bool",
            (Rank::PlainChar, _) => "char",
            (Rank::Char, true) => "signed char",
            (Rank::Char, false) => "unsigned char",
            (Rank::Short, true) => "short",
            (Rank::Short, false) => "unsigned short",
            (Rank::Int, true) => "int",
            (Rank::Int, false) => "unsigned int",
            (Rank::Long, true) => "long",
            (Rank::Long, false) => "unsigned long",
            (Rank::LongLong, true) => "long long",
            (Rank::LongLong, false) => "unsigned long long",
            (Rank::Int128, true) => "__int128",
            (Rank::Int128, false) => "unsigned __int128",
            (Rank::Bits(width), signed) => {
                return format!("{}:{width}", Integer { rank: Rank::LongLong, signed }.spelling());
            }
        };
        plain.into()
    }
}
