//! The words that completion offers, each with what inspection says about it.

use std::collections::BTreeMap;

use stackbook_c_headers::Kind;
use stackbook_ir::{Word, WordKind};
use stackbook_preprocessor::{KEYWORDS, Macros};

use crate::environment::{Environment, Lasting};

/// In alphabetical order. Of several meanings of a word, the one that a program would get wins.
pub fn starting_with(
    prefix: &str,
    environment: &Environment,
    macros: Option<&Macros>,
) -> Vec<Word> {
    let mut words = BTreeMap::new();
    let mut offer = |text: &str, kind, detail: &dyn Fn() -> String| {
        if text.starts_with(prefix) && !text.contains(' ') {
            words.insert(text.to_string(), (kind, detail()));
        }
    };
    for entry in stackbook_c_headers::entries() {
        let kind = match entry.kind {
            Kind::Unsupported => continue,
            Kind::Type => WordKind::Type,
            Kind::Constant => WordKind::Constant,
            Kind::Variable => WordKind::Variable,
            Kind::Macro | Kind::Native | Kind::Defined => WordKind::Function,
        };
        offer(entry.name, kind, &|| format!("{}\n{}", entry.declaration(), entry.summary));
    }
    for (tag, ty) in &environment.tags {
        offer(tag, WordKind::Type, &|| ty.to_string());
    }
    for (name, lasting) in &environment.names {
        match lasting {
            Lasting::Global(global) => {
                let kind =
                    if global.ty.is_function() { WordKind::Function } else { WordKind::Variable };
                offer(name, kind, &|| global.ty.declaring(name));
            }
            Lasting::Constant(value, _) => {
                offer(name, WordKind::Constant, &|| format!("{name} = {value}"))
            }
            Lasting::Type(ty) => offer(name, WordKind::Type, &|| {
                format!(
                    "typedef {}",
                    crate::types::Type { alias: None, ..ty.clone() }.declaring(name)
                )
            }),
        }
    }
    for keyword in KEYWORDS {
        offer(keyword, WordKind::Keyword, &String::new);
    }
    for name in macros.into_iter().flat_map(Macros::names) {
        let spelled = || macros.and_then(|macros| macros.spelling(name)).unwrap_or_default();
        offer(name, WordKind::Constant, &spelled);
    }
    words.into_iter().map(|(text, (kind, detail))| Word { text, kind, detail }).collect()
}
