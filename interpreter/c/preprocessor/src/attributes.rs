//! `__attribute__((…))`, `[[…]]` and `__extension__`. Most change nothing and are dropped.

use stackbook_source::{Diagnostic, ErrorKind, Span, syntax_error};

use crate::lexer::Lexeme;

/// The attributes that the compiler is told of.
const KEPT: &str = "alias aligned cleanup constructor deprecated destructor gnu_inline mode \
    ms_struct nodiscard noreturn packed scalar_storage_order transparent_union vector_size \
    warn_unused_result weak";
/// The others that gcc knows, which only guide its optimiser, its linker or optional warnings.
const DROPPED: &str = "Noreturn access alloc_align alloc_size always_inline artificial assume \
    assume_aligned cdecl cold common const copy designated_init error externally_visible \
    fallthrough fastcall fd_arg flatten force_align_arg_pointer format format_arg gcc_struct \
    hot leaf malloc may_alias maybe_unused ms_abi naked no_instrument_function \
    no_reorder no_sanitize no_sanitize_address no_sanitize_thread no_sanitize_undefined \
    no_stack_protector noclone nocommon noinit noinline noipa nonnull nonstring noplt nothrow \
    null_terminated_string_arg optimize pure regparm retain returns_nonnull returns_twice section \
    sentinel simd stack_protect stdcall strict_flex_array sysv_abi target target_clones tls_model \
    unavailable uninitialized unused used visibility warning";

/// A name may be written `packed` or `__packed__`.
fn among(names: &'static str, word: &str) -> Option<&'static str> {
    let word = word.trim_matches('_');
    names.split(' ').find(|name| *name == word)
}

pub(crate) fn is_known(word: &str) -> bool {
    among(KEPT, word).or(among(DROPPED, word)).is_some()
}

#[derive(Default)]
pub(crate) struct Annotation<'a> {
    /// How many lexemes it takes up.
    pub length: usize,
    /// Each attribute that matters, with its operand in parentheses if it has one.
    pub kept: Vec<(&'static str, Span, &'a [Lexeme])>,
    pub unknown: Vec<&'a Lexeme>,
}

/// The annotation that `lexemes` start with, if they start with one.
pub(crate) fn read(lexemes: &[Lexeme]) -> Result<Option<Annotation<'_>>, Diagnostic> {
    let start = match lexemes {
        [first, second, ..] if first.is("[") && second.is("[") => 0,
        [first, ..] if matches!(first.text(), "__attribute__" | "__attribute") => 1,
        [first, ..] if first.text() == "__extension__" => {
            return Ok(Some(Annotation { length: 1, ..Annotation::default() }));
        }
        _ => return Ok(None),
    };
    let Some(whole) = bracketed(&lexemes[start..]) else {
        let message = match start {
            0 => "This `[[` is never closed with `]]`.".to_owned(),
            _ => format!("`{}` must be followed by `(…)`.", lexemes[0].text()),
        };
        return Err(syntax_error(message, lexemes[0].span));
    };
    let mut found = Annotation { length: start + whole.len(), ..Annotation::default() };
    let mut rest = &whole[2..];
    while let [word, after @ ..] = rest {
        let operand = bracketed(after).unwrap_or_default();
        let is_prefix = after.first().is_some_and(|next| next.is(":"));
        if let Some(name) = among(KEPT, word.text()) {
            // An operand is read by recursion, which must not go on.
            let opens = |two: &[Lexeme]| {
                two[0].text().starts_with("__attribute") || two.iter().all(|it| it.is("["))
            };
            if operand.windows(2).any(opens) {
                let message = format!("Give `{name}` a simpler operand.");
                return Err(Diagnostic::new(ErrorKind::Unsupported, message).at(word.span));
            }
            found.kept.push((name, word.span, operand));
        } else if word.name().is_some() && !is_prefix && !is_known(word.text()) {
            found.unknown.push(word);
        }
        rest = &after[operand.len()..];
    }
    Ok(Some(found))
}

/// From the bracket that `lexemes` start with to the one that closes it.
fn bracketed(lexemes: &[Lexeme]) -> Option<&[Lexeme]> {
    let mut depth = 0;
    let last = lexemes.iter().position(|lexeme| {
        depth += i32::from(lexeme.is("(") || lexeme.is("["));
        depth -= i32::from(lexeme.is(")") || lexeme.is("]"));
        depth <= 0
    })?;
    (last > 0).then(|| &lexemes[..=last])
}
