//! The flow of control from line to line, and of values along it.

use std::collections::HashSet;

use super::temporaries;
use crate::{Base, Builder, Mention, Program, Reg, Touch};

/// The lines that read something or, if `true`, set it.
type Mentions = Vec<(usize, bool)>;

pub(super) struct Graph {
    successors: Vec<Vec<usize>>,
    predecessors: Vec<Vec<usize>>,
    /// The first line of the statement that each line is in.
    statements: Vec<usize>,
    pub variables: Vec<Mentions>,
    temporaries: Vec<Mentions>,
}

impl Graph {
    pub fn of(program: &Program, body: &mut Builder) -> Graph {
        let count = body.lines.len();
        let mut graph = Graph {
            successors: Vec::with_capacity(count),
            predecessors: vec![Vec::new(); count],
            statements: Vec::with_capacity(count),
            variables: vec![Vec::new(); body.locals.len()],
            temporaries: vec![Vec::new(); body.temporaries as usize],
        };
        for (at, line) in body.lines.iter_mut().enumerate() {
            let mut next = Vec::new();
            let mut note = |reg: Reg, sets| match temporaries::index(reg) {
                Some(index) => graph.temporaries[index].push((at, sets)),
                None => graph.variables[reg.0 as usize].push((at, sets)),
            };
            let flow = line.op.mentions_mut(program, |mention| match mention {
                Mention::Reads(reg) => note(*reg, false),
                Mention::Writes(reg, _) => note(*reg, true),
                Mention::Touches(Base::Local(local), touch) => match touch {
                    Touch::Reads | Touch::Requires => note(local.reg(), false),
                    Touch::Writes | Touch::CopiesInto => note(local.reg(), true),
                    Touch::Unsets | Touch::Addresses => {}
                },
                Mention::Touches(..) => {}
                Mention::JumpsTo(label) => next.push(body.labels[label.0 as usize] as usize),
            });
            next.extend((flow.reaches_next() && at + 1 < count).then_some(at + 1));
            next.sort_unstable();
            next.iter().for_each(|&to| graph.predecessors[to].push(at));
            graph.successors.push(next);
            let current = graph.statements.last().filter(|_| line.statement.is_none());
            graph.statements.push(current.copied().unwrap_or(at));
        }
        graph
    }

    /// Each reachable line's place in reverse postorder, which has an `else` before its `then`.
    pub fn ranks(&self) -> Vec<Option<usize>> {
        let mut ranks = vec![None; self.successors.len()];
        let mut left = ranks.len();
        let mut path = vec![(0, self.successors[0].iter())];
        ranks[0] = Some(0);
        while let Some((line, successors)) = path.last_mut() {
            if let Some(&next) = successors.find(|&&next| ranks[next].is_none()) {
                ranks[next] = Some(0);
                path.push((next, self.successors[next].iter()));
            } else {
                left -= 1;
                ranks[*line] = Some(left);
                path.pop();
            }
        }
        ranks
    }

    /// Whether some read of the variable may find it set by either of two statements, or by none.
    pub fn merges(&self, variable: usize) -> bool {
        const SEVERAL: usize = usize::MAX;
        let mentions = &self.variables[variable];
        let mut is_set = vec![false; self.successors.len()];
        mentions.iter().for_each(|&(line, sets)| is_set[line] |= sets);
        let mut setter = vec![None; is_set.len()];
        let mut pending = vec![(0, is_set.len())];
        while let Some((line, arriving)) = pending.pop() {
            let merged = setter[line].filter(|&it| it != arriving).map_or(arriving, |_| SEVERAL);
            if setter[line].replace(merged) != Some(merged) {
                let leaving = if is_set[line] { self.statements[line] } else { merged };
                pending.extend(self.successors[line].iter().map(|&next| (next, leaving)));
            }
        }
        mentions.iter().any(|&(line, sets)| !sets && setter[line] == Some(SEVERAL))
    }

    /// The lines that run between a write of the temporary and a read of it.
    pub fn lines_outlasted(&self, temporary: usize) -> HashSet<usize> {
        let mentions = &self.temporaries[temporary];
        let mut pending: Vec<_> = mentions.iter().filter(|it| !it.1).map(|it| it.0).collect();
        let mut lines = HashSet::new();
        while let Some(line) = pending.pop() {
            let passes =
                |&&it: &&usize| mentions.binary_search(&(it, true)).is_err() && lines.insert(it);
            pending.extend(self.predecessors[line].iter().filter(passes));
        }
        lines
    }
}
