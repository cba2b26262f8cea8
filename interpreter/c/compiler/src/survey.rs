//! What can be told of a file at a glance, without compiling it.

use stackbook_preprocessor::{Word, words};
use stackbook_source::{Diagnostic, ErrorKind, FileKind, Sources, Span, starts_name};

/// Who can use a file's definition of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    External,
    Static,
}

/// Whether C text defines a function or variable of this name at its top level.
pub fn definition_in(text: &str, name: &str) -> Option<Linkage> {
    text.contains(name).then_some(())?;
    let all = words(text, Span::default());
    let mut depth = 0_usize;
    // Only what stands outside every bracket, so that a function reads `name ( ) { }`.
    let outermost =
        all.iter().filter(|it| !it.is_in_directive).map(|it| &*it.text).filter(|word| {
            depth = depth.saturating_sub(matches!(*word, ")" | "]" | "}").into());
            let is_outermost = depth == 0;
            depth += usize::from(matches!(*word, "(" | "[" | "{"));
            is_outermost
        });
    let outermost: Vec<_> = outermost.collect();
    let mut start = 0;
    for (position, &word) in outermost.iter().enumerate() {
        let before = || &outermost[start..position];
        let defines = word == name
            && match outermost[position + 1..] {
                ["(", ")", "{", ..] => true,
                ["=" | ";" | "," | "[", ..] => {
                    !before().iter().any(|it| matches!(*it, "extern" | "typedef" | "="))
                        && !matches!(before().last(), Some(&("struct" | "union" | "enum")))
                }
                _ => false,
            };
        if defines {
            return Some(if before().contains(&"static") {
                Linkage::Static
            } else {
                Linkage::External
            });
        }
        if word == ";" || outermost[..=position].ends_with(&[")", "{", "}"]) {
            start = position + 1;
        }
    }
    None
}

/// If the text that did not compile is named as C++, says that it was read as C.
pub fn explain_language(error: Diagnostic, texts: &[Span], sources: &Sources) -> Diagnostic {
    let is_named_so =
        |it: &&Span| FileKind::of(&sources.get(it.source).name) == Some(FileKind::CPlusPlus);
    let mut named = texts.iter().filter(is_named_so).peekable();
    let is_of_the_language = matches!(
        error.kind,
        ErrorKind::SyntaxError
            | ErrorKind::NameError
            | ErrorKind::TypeError
            | ErrorKind::Unsupported
    );
    if named.peek().is_none() || !is_of_the_language {
        return error;
    }
    match named.find_map(|&span| only_in_cpp(&words(sources.text(span), span))) {
        Some(span) => {
            Diagnostic::new(ErrorKind::Unsupported, "This is C++, and Stackbook runs only C.")
                .label(span, "C has no such thing")
                .help("A `.cpp` file runs if what is in it is C.")
        }
        None => error.help("Stackbook reads a `.cpp` file as C."),
    }
}

/// The first words that no C program has.
fn only_in_cpp(words: &[Word]) -> Option<Span> {
    let is_name = |word: &str| word.starts_with(starts_name);
    (0..words.len()).find_map(|start| {
        let text = |ahead: usize| words.get(start + ahead).map_or("", |word| &word.text);
        let length = match [text(0), text(1), text(2), text(3)] {
            ["include", "<", header, ">"] if is_name(header) => 4,
            ["using", "namespace", ..] | ["template", "<", "typename" | "class", _] => 2,
            ["class" | "namespace", name, "{" | ":", _] if is_name(name) => 2,
            [scope, ":", ":", name] if is_name(scope) && is_name(name) => 4,
            ["cout", "<<", ..] | ["cin", ">>", ..] => 2,
            ["new" | "delete", name, ..] if is_name(name) => 2,
            ["delete", "[", "]", _] => 3,
            ["int" | "char" | "long" | "float" | "double", "&", name, _] if is_name(name) => 3,
            _ => return None,
        };
        Some(words[start].span.to(words[start + length - 1].span))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_definition_at_the_top_level_counts() {
        let text = "#define hidden 1\nextern int shared; int promised(int); struct tag; // int note;\n\
            static int helper(int parameter) { int local; return used(); }\n\
            char *names[2] = {0}, last; typedef int Number; static long count = other;\n\
            struct pair { int member; } pair; int main() {}";
        for name in ["names", "pair", "main"] {
            assert_eq!(definition_in(text, name), Some(Linkage::External), "{name}");
        }
        for name in ["helper", "count"] {
            assert_eq!(definition_in(text, name), Some(Linkage::Static), "{name}");
        }
        for name in
            "hidden shared promised tag note parameter local used Number other member".split(' ')
        {
            assert_eq!(definition_in(text, name), None, "{name}");
        }
    }
}
