//! Cuts an unfinished C cell down to what can declare a name that is visible at the cursor.

use stackbook_source::Language;

use crate::syntax::{Scanner, is_in_name, is_space};

/// A statement, directive or block's heading. It may not compile, so it has ever plainer
/// spellings that keep what it declares.
pub struct Fragment {
    /// The fullest is last.
    spellings: Vec<String>,
}

pub struct Outline {
    pub fragments: Vec<Fragment>,
    /// What closes the blocks that the cursor is in.
    pub ending: String,
}

impl Fragment {
    pub fn optional(text: String) -> Fragment {
        Fragment { spellings: vec![String::new(), text] }
    }

    fn statement(bare: &str) -> Fragment {
        let one_a_line = bare.replace('\n', ";\n");
        let spellings = [without_value(bare), &one_a_line, bare].map(|text| format!("{text};"));
        Fragment { spellings: [String::new()].into_iter().chain(spellings).collect() }
    }

    fn heading(bare: &str) -> Fragment {
        let mut heading = Fragment::loops(bare);
        heading.spellings.push(bare.to_owned());
        heading.spellings.iter_mut().for_each(|text| text.push('{'));
        heading
    }

    /// Only the `for`s that a statement starts with, and of each only its first clause.
    fn loops(bare: &str) -> Fragment {
        let clauses = || {
            let words =
                bare.match_indices("for").filter(|&(at, _)| !bare[..at].ends_with(is_in_name));
            let rests = words.map(|(at, word)| bare[at + word.len()..].trim_start());
            rests.filter_map(|rest| Some(rest.strip_prefix('(')?.split_once(';')?.0))
        };
        let spelled = |plain: fn(&str) -> &str| -> String {
            clauses().map(|clause| format!("for ({};;)", plain(clause))).collect()
        };
        Fragment { spellings: vec![String::new(), spelled(without_value), spelled(|it| it)] }
    }

    pub fn text(&self) -> &str {
        self.spellings.last().map_or("", String::as_str)
    }

    /// Moves on to a plainer spelling, if there is one.
    pub fn simplify(&mut self) -> bool {
        while self.spellings.len() > 1 {
            if self.spellings.pop().is_some_and(|failed| failed != self.text()) {
                return true;
            }
        }
        false
    }
}

impl Outline {
    /// The statement that the cursor is in is kept whole, since it may declare the name there.
    pub fn new(code: &str, cursor: usize) -> Outline {
        let bare = Scanner::code_alone(Language::C, code);
        let mut fragments: Vec<Fragment> = Vec::new();
        // Each open block's place among the fragments, and its closer.
        let mut blocks = Vec::new();
        // Brackets, and the braces of structs and initial values.
        let mut brackets = Vec::new();
        let (mut start, mut end, mut is_in_loop) = (0, bare.len(), false);
        for (at, character) in bare.char_indices() {
            let statement = bare.get(start..at).unwrap_or_default();
            match character {
                '#' if at < cursor && statement.trim().is_empty() => {
                    start = bare[at..].find('\n').map_or(bare.len(), |length| at + length);
                    fragments.push(Fragment::optional(format!("\n{}\n", &code[at..start])));
                    continue;
                }
                '{' if brackets.is_empty() && opens_block(statement) => {
                    let is_do = statement.trim() == "do";
                    blocks.push((fragments.len(), if is_do { "} while (0);" } else { "}" }));
                    fragments.push(Fragment::heading(statement));
                }
                '(' | '[' | '{' => {
                    brackets.push(character);
                    continue;
                }
                ')' | ']' => {
                    brackets.pop_if(|open| *open != '{');
                    continue;
                }
                '}' if brackets.pop_if(|open| *open == '{').is_some() => continue,
                ';' if brackets.contains(&'{') => continue,
                ';' if !brackets.is_empty() && (is_in_loop || is_loop(statement)) => {
                    is_in_loop = true;
                    continue;
                }
                ';' | '}' if at >= cursor => {
                    end = at;
                    break;
                }
                ';' => fragments.push(Fragment::statement(statement)),
                '}' => {
                    // Nothing in a closed block is visible outside it.
                    if let Some((heading, _)) = blocks.pop() {
                        fragments.truncate(heading + 1);
                        fragments[heading].spellings.iter_mut().for_each(|text| text.push('}'));
                    }
                }
                _ => continue,
            }
            brackets.clear();
            (start, is_in_loop) = (at + 1, false);
            if at >= cursor {
                end = start;
                break;
            }
        }
        let last = &bare[start.min(end)..end];
        fragments.push(if is_loop(last) {
            Fragment::loops(last)
        } else {
            Fragment::statement(last)
        });
        Outline { fragments, ending: blocks.into_iter().rev().map(|(_, closer)| closer).collect() }
    }
}

fn without_value(declaration: &str) -> &str {
    declaration.split('=').next().unwrap_or_default()
}

fn is_loop(statement: &str) -> bool {
    statement.split(|character| !is_in_name(character)).any(|word| word == "for")
}

/// Whether a `{` after this much of a statement opens a block, and not a struct or a list of values.
fn opens_block(before: &str) -> bool {
    let before = before.trim_end_matches(is_space);
    let word = &before[before.trim_end_matches(is_in_name).len()..];
    before.is_empty() || before.ends_with([')', ':']) || matches!(word, "else" | "do")
}
