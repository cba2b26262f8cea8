//! A run's calls as a tree, folded as it is built so that its size does not follow the run's.

use stackbook_ir::Op;
use stackbook_machine::{Subject, Tally, Watch};

use super::{Replay, Replayed};
use crate::{Failure, Host, Session};

/// The most calls in a tree. Past that, its deepest level is folded away.
const MOST_NODES: usize = 200;
/// The most calls that are shown directly under one call, and at the top.
const MOST_CHILDREN: usize = 12;
const MOST_ROOTS: usize = 40;
const MOST_LEVELS: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CallTree {
    pub roots: Vec<CallNode>,
    /// The calls that come after the last root, with all that they called.
    pub hidden: u64,
    /// Every call of the user's own functions.
    pub total: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CallNode {
    /// Such as `factorial(3)`, with the arguments as they were on entry.
    pub title: String,
    /// Absent if it gave no value.
    pub result: Option<String>,
    /// False if the run ended, or `longjmp` left the call, while it was under way.
    pub has_returned: bool,
    pub children: Vec<CallNode>,
    /// The calls under this one that come after its last child, with all that they called.
    pub hidden: u64,
}

struct Growing {
    /// The shown calls that are under way, under a nameless one for the cell.
    open: Vec<CallNode>,
    levels: usize,
    nodes: usize,
    total: u64,
}

impl Session {
    /// The calls that the last cell that ran code made. Built-in functions are left out.
    pub async fn calls(&mut self, host: &mut dyn Host) -> Result<CallTree, Failure> {
        let runs = self.last_runs()?;
        let open = vec![CallNode::default()];
        let mut tree = Growing { open, levels: MOST_LEVELS, nodes: 0, total: 0 };
        self.travel(async |session| {
            for run in runs {
                session.replay(run, host, async |replay| tree.follow(replay).await).await?;
            }
            Ok(())
        })
        .await?;
        let top = tree.open.swap_remove(0);
        Ok(CallTree { roots: top.children, hidden: top.hidden, total: tree.total })
    }
}

impl Growing {
    async fn follow(&mut self, replay: &mut Replay<'_>) -> Replayed<()> {
        let mut watch = Watch::new(Subject::Calls);
        loop {
            // Calls that will not be shown are only counted, until the innermost shown one ends.
            let shown = self.open.len() as i64 - 1;
            let deepest = if self.has_room() { shown } else { i64::MAX };
            let depth = watch.tally.depth.max(shown);
            watch.tally = Tally {
                depth,
                shallowest: shown,
                deepest,
                stops_at_reuse: true,
                ..Tally::default()
            };
            let is_due = replay.run_watched(&mut watch, u64::MAX).await?;
            self.open[shown as usize].hidden += watch.tally.count as u64;
            self.total += watch.tally.count as u64;
            if !is_due {
                break;
            }
            let is_leaving = matches!(replay.program.op(replay.machine.pc()), Op::Release);
            if is_leaving {
                self.leave(replay);
            }
            if replay.step_watched(&mut watch).await? && !is_leaving {
                if replay.machine.has_reused_frame() {
                    self.hand_over();
                }
                self.enter(replay);
            }
        }
        while self.open.len() > 1 {
            self.close();
        }
        Ok(())
    }

    /// Whether a call from the innermost shown one would be shown.
    fn has_room(&self) -> bool {
        let level = self.open.len();
        let most = if level == 1 { MOST_ROOTS } else { MOST_CHILDREN };
        let parent = &self.open[level - 1];
        level <= self.levels && parent.hidden == 0 && parent.children.len() < most
    }

    fn enter(&mut self, replay: &Replay) {
        self.total += 1;
        if !self.has_room() {
            return self.open.last_mut().into_iter().for_each(|parent| parent.hidden += 1);
        }
        let frame = replay.machine.frames(replay.program).next();
        let title = frame.map(|frame| replay.look().title_on_entry(frame)).unwrap_or_default();
        self.open.push(CallNode { title, ..CallNode::default() });
        self.nodes += 1;
        while self.nodes > MOST_NODES {
            self.fold_deepest_level();
        }
    }

    fn leave(&mut self, replay: &Replay) {
        if let [_, .., innermost] = &mut self.open[..] {
            innermost.has_returned = !replay.machine.is_unwinding();
            innermost.result = replay.look().returning().filter(|_| innermost.has_returned);
            self.close();
        }
    }

    /// A tail call stands beside the call whose frame it takes.
    fn hand_over(&mut self) {
        if let [_, .., innermost] = &mut self.open[..] {
            (innermost.has_returned, innermost.result) = (true, Some("(tail call)".into()));
            self.close();
        }
    }

    fn close(&mut self) {
        let innermost = self.open.pop();
        if let Some(parent) = self.open.last_mut() {
            parent.children.extend(innermost);
        }
    }

    fn fold_deepest_level(&mut self) {
        self.levels -= 1;
        while self.open.len() > self.levels + 1 {
            self.close();
        }
        for (level, node) in self.open.iter_mut().enumerate() {
            self.nodes -= node.fold_below(self.levels - level);
        }
    }
}

impl CallNode {
    /// Keeps this many levels under the call, and gives how many calls it hid.
    fn fold_below(&mut self, levels: usize) -> usize {
        let below = levels.saturating_sub(1);
        let mut folded = self.children.iter_mut().map(|child| child.fold_below(below)).sum();
        if levels == 0 {
            folded += self.children.len();
            self.hidden += self.children.drain(..).map(|child| child.hidden + 1).sum::<u64>();
        }
        folded
    }
}
