//! The programs in the playground's menu. The first is what it opens with.

use stackbook_notebook::Language::{C, Mini};
use stackbook_notebook::{Link, Script};
use stackbook_snapshot::View::{Machine, Simple};

pub fn all() -> Vec<(&'static str, Link)> {
    let examples = [
        ("C: reversing a list", C, Simple, include_str!("examples/list.c")),
        ("C: swapping through pointers", C, Machine, include_str!("examples/swap.c")),
        ("C: recursion", C, Machine, include_str!("examples/factorial.c")),
        ("C: a use after free", C, Machine, include_str!("examples/use_after_free.c")),
        ("C: a menu that reads input", C, Simple, include_str!("examples/menu.c")),
        ("Mini: closures", Mini, Simple, include_str!("examples/closures.mini")),
        ("Mini: a search tree", Mini, Simple, include_str!("examples/tree.mini")),
    ];
    let linked = examples.map(|(name, language, view, code)| {
        let script = Script { language, code: code.into(), ..Link::default().script };
        (name, Link { script, view, ..Link::default() })
    });
    linked.into()
}
