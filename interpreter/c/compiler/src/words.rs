//! The words that completion offers, each with what inspection says about it.

use std::collections::BTreeMap;

use stackbook_c_headers::Kind;
use stackbook_ir::{Word, WordKind};
use stackbook_preprocessor::{KEYWORDS, Macros};

use crate::environment::{Environment, Lasting, Space};

/// In alphabetical order. Of several meanings of a word, the one that a program would get wins.
pub fn starting_with(prefix: &str, environment: &Environment, macros: &Macros) -> Vec<Word> {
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
    // What a loaded file keeps to itself comes last, since a cell means that by its name.
    let aliases = |space| {
        let of_space = environment.aliases.iter().filter(move |(key, _)| key.space == space);
        of_space.map(|(key, alias)| (&key.name, &alias.stored.name))
    };
    let tags = aliases(Space::Tag).filter_map(|(tag, it)| Some((tag, environment.tags.get(it)?)));
    let names =
        aliases(Space::Name).filter_map(|(name, it)| Some((name, environment.names.get(it)?)));
    for (tag, ty) in environment.tags.iter().chain(tags) {
        offer(tag, WordKind::Type, &|| ty.to_string());
    }
    for (name, lasting) in environment.names.iter().chain(names) {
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
    for name in macros.names() {
        let spelled = || macros.spelling(name).unwrap_or_default();
        offer(name, WordKind::Constant, &spelled);
    }
    words.into_iter().map(|(text, (kind, detail))| Word { text, kind, detail }).collect()
}
