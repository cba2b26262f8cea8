//! Follows comments, strings and brackets from line to line, to know where a command may stand.
//!
//! It never refuses anything: wrong code is left for the compiler to explain.

use stackbook_source::{Language, is_line_break};

use super::{is_in_name, is_space};

pub struct Scanner {
    language: Language,
    /// Open brackets, and C's open `#if`s.
    depth: usize,
    within: Within,
    /// The last line ended in a backslash, which in C joins the next line to it.
    is_spliced: bool,
    /// Brackets in a preprocessor directive need not be balanced.
    in_directive: bool,
    /// The last character of code.
    last: Option<char>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    Code,
    LineComment,
    BlockComment,
    /// Mini's `(* *)`, this many deep.
    NestedComment(usize),
    Quotes(char),
}

impl Scanner {
    pub fn new(language: Language) -> Scanner {
        Scanner {
            language,
            depth: 0,
            within: Within::Code,
            is_spliced: false,
            in_directive: false,
            last: None,
        }
    }

    /// A scanner that has read this text.
    pub fn after(language: Language, text: &str) -> Scanner {
        let mut scanner = Scanner::new(language);
        text.split_inclusive('\n').for_each(|line| scanner.read(line));
        scanner
    }

    /// The text with a space for each byte of a comment or directive and inside each string, so
    /// that offsets hold and every bracket counts. A directive keeps its `#`.
    pub fn code_alone(language: Language, text: &str) -> String {
        let (mut scanner, mut alone) = (Scanner::new(language), String::with_capacity(text.len()));
        for line in text.split_inclusive('\n') {
            let (start, was_in_directive) = (alone.len(), scanner.in_directive);
            scanner.read_with(line, |piece, is_code| match is_code {
                true => alone.push_str(piece),
                false => alone.extend(std::iter::repeat_n(' ', piece.len())),
            });
            let is_directive = language == Language::C
                && scanner.last == Some('#')
                && line.trim_start().starts_with('#');
            if is_directive && !was_in_directive && alone[start..].starts_with(' ') {
                alone.replace_range(start..=start, "#");
            }
            if line.ends_with('\n') && scanner.is_in_code() {
                alone.replace_range(alone.len() - 1.., "\n");
            }
        }
        alone
    }

    /// Whether what comes next is code, and not the inside of a comment or string.
    pub fn is_in_code(&self) -> bool {
        self.within == Within::Code && !self.is_spliced
    }

    pub fn is_at_top_level(&self) -> bool {
        self.is_in_code() && self.depth == 0
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Whether a `%` here could be the remainder operator.
    pub fn follows_operand(&self) -> bool {
        self.last.is_some_and(|last| is_in_name(last) || matches!(last, ')' | ']' | '\'' | '"'))
    }

    /// Whether there has been anything but white space and comments.
    pub fn has_seen_code(&self) -> bool {
        self.last.is_some()
    }

    /// Reads one line, with its line break if it has one.
    pub fn read(&mut self, line: &str) {
        self.read_with(line, |_, _| {});
    }

    /// Shows `visit` each piece of the line, and whether it is code or a string's quote.
    fn read_with(&mut self, line: &str, mut visit: impl FnMut(&str, bool)) {
        if self.language == Language::C && self.is_in_code() {
            self.notice_directive(line);
        }
        let mut rest = line;
        let mut previous = ' ';
        while let Some(character) = rest.chars().next() {
            let after = &rest[character.len_utf8()..];
            let (before, left) = (self.within, self.step(previous, character, after));
            let is_code = matches!(
                (before, self.within),
                (Within::Code, Within::Code | Within::Quotes(_))
                    | (Within::Quotes(_), Within::Code)
            );
            visit(&rest[..rest.len() - left.len()], is_code && !self.in_directive);
            rest = left;
            previous = character;
        }
        if !line.ends_with('\n') {
            return;
        }
        self.is_spliced =
            self.language == Language::C && line.trim_end_matches(['\r', '\n']).ends_with('\\');
        if !self.is_spliced && matches!(self.within, Within::LineComment | Within::Quotes(_)) {
            self.within = Within::Code;
        }
        self.in_directive &= !self.is_in_code();
    }

    fn notice_directive(&mut self, line: &str) {
        let Some(directive) = line.trim_start_matches(is_space).strip_prefix('#') else { return };
        let directive = directive.trim_start_matches(is_space);
        (self.in_directive, self.last) = (true, Some('#'));
        if directive.starts_with("if") {
            self.depth += 1;
        } else if directive.starts_with("endif") {
            self.depth = self.depth.saturating_sub(1);
        }
    }

    /// Takes one character, or a pair, and gives what is left of the line.
    fn step<'a>(&mut self, previous: char, character: char, after: &'a str) -> &'a str {
        let mut following = after.chars();
        let next = following.next();
        let is_mini = self.language == Language::Mini;
        let opens_nested = is_mini && following.clone().next().is_none_or(is_space);
        self.within = match (self.within, character, next) {
            (Within::Code, '/', Some('/')) => Within::LineComment,
            (Within::Code, '/', Some('*')) => Within::BlockComment,
            (Within::Code, '(', Some('*')) if opens_nested => Within::NestedComment(1),
            (Within::NestedComment(depth), '(', Some('*')) if opens_nested => {
                Within::NestedComment(depth + 1)
            }
            (Within::BlockComment, '*', Some('/')) | (Within::NestedComment(1), '*', Some(')')) => {
                Within::Code
            }
            (Within::NestedComment(depth), '*', Some(')')) => Within::NestedComment(depth - 1),
            (Within::LineComment, ..)
                if !"\r\n".contains(character) && is_line_break(character) =>
            {
                self.within = Within::Code;
                return after;
            }
            (Within::Quotes(_), '\\', _) => self.within,
            (Within::Quotes(quote), ..) if quote == character => {
                self.within = Within::Code;
                return after;
            }
            (Within::Code, ..) => {
                // Mini's names may end in primes, as in `x'`.
                let is_prime = is_mini && (is_in_name(previous) || previous == '\'');
                self.take_code(character, is_prime);
                return after;
            }
            _ => return after,
        };
        following.as_str()
    }

    fn take_code(&mut self, character: char, may_be_prime: bool) {
        match character {
            '\'' if may_be_prime => {}
            '"' | '\'' => self.within = Within::Quotes(character),
            _ if self.in_directive => {}
            '(' | '[' | '{' => self.depth += 1,
            ')' | ']' | '}' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        if !self.in_directive && !is_space(character) {
            self.last = Some(character);
        }
    }
}
