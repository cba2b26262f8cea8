//! `%rules` and `%%rules`.

use stackbook_ir::{Choice, Layout, Rule, Rules};
use stackbook_pictures::{Column, Document, Table, Tone};
use stackbook_source::{Diagnostic, ErrorKind};

use super::{Outcome, Runner};

impl Runner<'_> {
    pub(super) fn list_rules(&mut self) {
        let rules = self.session.rules();
        let mut table =
            Table::new([Column::code("rule"), Column::code("value"), Column::prose("means")]);
        for rule in Rule::ALL {
            for (index, choice) in rule.choices().enumerate() {
                let tone = if rules.has(choice) { Tone::Marked } else { Tone::Plain };
                let name = if index == 0 { rule.name } else { "" };
                table.toned_row(tone, [name, choice.value(), choice.meaning()]);
            }
        }
        let now = written(Choice::all().filter(|&choice| rules.has(choice)));
        let now = format!("The rules are `{now}`. Type `%rules NAME=VALUE` to change one.");
        self.outlet.page(&Document::default().paragraph(now).table(table));
    }

    pub(super) fn set_rules(&mut self, choices: &[Choice]) -> Outcome {
        self.session.set_rules(self.session.rules().with(choices.iter().copied()), true)?;
        for choice in choices {
            self.outlet.note(format!("{choice}: {}.", choice.meaning().replace('`', "")));
        }
        Ok(())
    }

    pub(super) fn check_rules(&self, rules: Rules, layout: &Layout) -> Outcome {
        rules.check(layout).map_err(|why| self.reject(Diagnostic::new(ErrorKind::UsageError, why)))
    }

    /// Sets rules that are not to outlast the cell, and gives the choices that put them back.
    pub(super) fn borrow_rules(&mut self, choices: &[Choice]) -> Outcome<Vec<Choice>> {
        let before = self.session.rules();
        let rules = before.with(choices.iter().copied());
        self.session.set_rules(rules, false)?;
        Ok(before.beyond(rules))
    }
}

/// As they are typed after `%rules`.
pub(super) fn written(choices: impl IntoIterator<Item = Choice>) -> String {
    choices.into_iter().map(|choice| choice.to_string()).collect::<Vec<_>>().join(" ")
}
