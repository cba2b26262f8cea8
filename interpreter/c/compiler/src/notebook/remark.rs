//! The one line that says what a cell has brought up to date.

use stackbook_source::with_commas;

/// The most names that one sentence lists.
const MOST_NAMES: usize = 6;

/// Each name is in backticks already.
#[derive(Default)]
pub struct Remark {
    pub updated: Vec<String>,
    /// The variables that were given their initial value again.
    pub restarted: Vec<String>,
    /// The variables that lost their value, and the cells that give them one.
    pub unset: Vec<String>,
    pub cells_to_run: Vec<String>,
    pub failing: Vec<String>,
}

impl Remark {
    pub fn line(mut self) -> Option<String> {
        self.updated.dedup();
        self.cells_to_run.dedup();
        let cells = listed(&self.cells_to_run);
        let sentence = |names: &[String], one: &str, several: &str| {
            let rest = if names.len() == 1 { one } else { several };
            (!names.is_empty()).then(|| format!("{} {rest}.", listed(names)))
        };
        let sentences = [
            sentence(&self.updated, "up to date", "up to date").map(|it| format!("Brought {it}")),
            sentence(
                &self.restarted,
                "starts again from its initial value",
                "start again from their initial values",
            ),
            sentence(
                &self.unset,
                &format!("has no value until you run {cells} again"),
                &format!("have no value until you run {cells} again"),
            ),
            sentence(&self.failing, "no longer compiles", "no longer compile"),
        ];
        let line = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        (!line.is_empty()).then_some(line)
    }
}

fn listed(names: &[String]) -> String {
    match names {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] if names.len() <= MOST_NAMES => {
            format!("{} and {last}", others.join(", "))
        }
        _ => {
            let (named, more) = names.split_at(MOST_NAMES - 1);
            format!("{} and {} more", named.join(", "), with_commas(more.len() as u64))
        }
    }
}
