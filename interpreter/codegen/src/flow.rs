//! Guards, branches and loops, and what is still known where paths meet.

use crate::builder::Knowledge;
use crate::folding::Bounds;
use crate::function::{Expression, Instruction, Target};
use crate::{Binary, Builder, Cell, EdgeId, Label, Type, Val};

/// The label of an edge whose path has yet to be joined.
const UNDECIDED: Label = Label(u32::MAX);
/// After this many tries, a loop is written with nothing assumed of memory.
const MOST_TRIES: u32 = 8;

/// Control on its way to a point that has not been written yet.
pub struct Path {
    pub(crate) edge: EdgeId,
    known: Knowledge,
    /// The fuel as one value.
    fuel: Val,
}

/// What is hoped to hold at the top of a loop on every turn.
pub struct Assumptions {
    memory: Vec<Assumed>,
    header: Label,
    tries: u32,
}

struct Assumed {
    cell: Cell,
    /// What it holds on entry, and whether it may hold something else later.
    first: Val,
    varies: bool,
    bounds: Bounds,
}

/// Guards.
impl Builder {
    /// A label that many guards can leave by. Nothing is known there.
    pub fn cold_label<const N: usize>(&mut self) -> (Label, [Val; N]) {
        let parameters = [(); N].map(|()| self.parameter(Type::Integer, Bounds::ANY));
        (self.add_label(Target { parameters: parameters.to_vec(), is_cold: true }), parameters)
    }

    /// Goes on writing at a cold label, which must be outside every loop.
    pub fn place(&mut self, label: Label) {
        assert!(!self.is_reachable, "control runs into a label");
        let mut edges = self.function.instructions.iter().filter_map(|it| it.edge());
        self.is_reachable = edges.any(|edge| self.function.edge(edge).label == label);
        let Knowledge { computed, proved, memory, .. } = &mut self.known;
        (*computed, *proved, *memory) = Default::default();
        self.push(Instruction::Label(label));
    }

    /// Until the next store, guards that fail take this edge.
    pub fn escape_by(&mut self, edge: EdgeId) {
        self.escape = Some(edge);
    }

    pub fn guard(&mut self, condition: Val) {
        self.escape_if(condition, false);
    }

    /// [`Builder::guard`] on a comparison with a constant.
    pub fn guard_that(&mut self, a: Val, op: Binary, constant: i64) {
        let condition = self.with(op, a, constant);
        self.guard(condition);
    }

    pub fn escape_if(&mut self, condition: Val, when: bool) {
        let edge = self.escape.expect("a guard comes before any effect");
        self.branch_by(edge, condition, when);
    }

    pub fn escape(&mut self) {
        let always = self.constant(1);
        self.escape_if(always, true);
    }

    /// Until the next store, guards that fail come back to the state that there is now, as a path
    /// that [`Builder::join`] can take up if it [is taken](Builder::is_taken).
    pub fn attempt(&mut self) -> Path {
        let path = self.path();
        self.escape = Some(path.edge);
        path
    }

    pub fn is_taken(&self, path: &Path) -> bool {
        self.function.edge(path.edge).is_taken
    }

    pub fn branch_by(&mut self, edge: EdgeId, condition: Val, when: bool) {
        match self.known_bits(condition) {
            _ if !self.is_reachable => return,
            Some(truth) if (truth != 0) != when => return,
            Some(_) => {
                self.push(Instruction::Jump(edge));
                self.is_reachable = false;
            }
            None => {
                self.push(Instruction::Branch { condition, when, edge });
                self.assume(condition, !when);
            }
        }
        self.function.edges[edge.0 as usize].is_taken = true;
    }
}

/// Going forwards.
impl Builder {
    /// `cost` is the fuel that it takes to go that way.
    pub fn branch(&mut self, condition: Val, when: bool, cost: u32) -> Option<Path> {
        let staying = self.known.clone();
        self.spend(cost);
        self.assume(condition, when);
        let path = self.path();
        self.known = staying;
        self.branch_by(path.edge, condition, when);
        self.is_taken(&path).then_some(path)
    }

    pub fn jump(&mut self) -> Option<Path> {
        let path = self.is_reachable.then(|| self.path())?;
        self.push(Instruction::Jump(path.edge));
        self.is_reachable = false;
        Some(path)
    }

    /// Goes on writing where these paths, and the present one, meet.
    pub fn join(&mut self, mut paths: Vec<Path>) {
        if paths.is_empty() {
            return;
        }
        paths.extend(self.jump());
        (self.is_reachable, self.escape) = (true, None);
        let label = self.add_label(Target::default());
        paths.iter().for_each(|path| self.function.edges[path.edge.0 as usize].label = label);
        self.push(Instruction::Label(label));
        let (first, others) = (&paths[0].known, &paths[1..]);
        let mut known = first.clone();
        for Path { known: other, .. } in others {
            known.computed.truncate(other.computed.len());
            known.computed.iter_mut().zip(&other.computed).for_each(|(bits, other)| *bits &= other);
            known.proved.retain_mut(|(value, bounds)| {
                other.proved_of(*value).map(|other| *bounds = bounds.hull(other)).is_some()
            });
            known.unchecked = known.unchecked.max(other.unchecked);
        }
        if others.iter().any(|it| (it.known.fuel, it.known.spent) != (first.fuel, first.spent)) {
            let amounts: Vec<_> = paths.iter().map(|path| path.fuel).collect();
            (known.fuel, known.spent) = (self.merge(label, &paths, &amounts, Bounds::ANY), 0);
        }
        known.memory.retain_mut(|(cell, value)| {
            if others.iter().all(|path| path.known.held_in(*cell) == Some(*value)) {
                return true;
            }
            let Some((values, bounds)) = self.held_on(&paths, *cell, self.type_of(*value)) else {
                return false;
            };
            *value = match bounds.only() {
                Some(constant) => self.constant(constant),
                None if cell.index.is_none() => self.merge(label, &paths, &values, bounds),
                None => return false,
            };
            true
        });
        self.known = known;
    }

    fn path(&mut self) -> Path {
        let fuel = self.fuel();
        Path { edge: self.edge(UNDECIDED, &[]), known: self.known.clone(), fuel }
    }

    /// What a cell holds on each path, if on all it is known and of this type.
    fn held_on(&self, paths: &[Path], cell: Cell, ty: Type) -> Option<(Vec<Val>, Bounds)> {
        let held = |path: &Path| path.known.held_in(cell).filter(|&it| self.type_of(it) == ty);
        let values: Vec<_> = paths.iter().map(held).collect::<Option<_>>()?;
        let each = paths.iter().zip(&values).map(|(path, &it)| self.bounds_given(&path.known, it));
        let bounds = each.reduce(Bounds::hull)?;
        Some((values, bounds))
    }

    /// A new parameter of a label, which is one of these values by each path.
    fn merge(&mut self, label: Label, paths: &[Path], values: &[Val], bounds: Bounds) -> Val {
        for (path, &value) in paths.iter().zip(values) {
            self.function.edges[path.edge.0 as usize].arguments.push(value);
        }
        let parameter = self.parameter(self.type_of(values[0]), bounds);
        self.function.labels[label.0 as usize].parameters.push(parameter);
        parameter
    }

    fn parameter(&mut self, ty: Type, bounds: Bounds) -> Val {
        self.add_value(Expression::Parameter, ty, bounds)
    }
}

/// Loops. The body is written on the assumption that memory stays as it is on entry. Whatever then
/// turns out to change is assumed no longer, and the body is written again.
impl Builder {
    pub fn assumptions(&mut self) -> Assumptions {
        let memory = self.known.memory.clone().into_iter().map(|(cell, value)| Assumed {
            cell,
            first: self.simplest(value),
            varies: false,
            bounds: self.bounds(value),
        });
        let memory = memory.collect();
        Assumptions { memory, header: UNDECIDED, tries: 0 }
    }

    /// Nothing is known of the fuel afterwards, so check it.
    pub fn begin_loop(&mut self, assumed: &mut Assumptions) {
        let mut arguments = vec![self.fuel()];
        let mut parameters = vec![self.parameter(Type::Integer, Bounds::ANY)];
        self.set_fuel(parameters[0]);
        self.known.memory.clear();
        for &Assumed { cell, first: mut value, varies, bounds } in &assumed.memory {
            if varies {
                arguments.push(value);
                value = self.parameter(self.type_of(value), bounds);
                parameters.push(value);
            }
            self.known.memory.push((cell, value));
        }
        assumed.header = self.add_label(Target { parameters, is_cold: false });
        let entry = self.edge(assumed.header, &arguments);
        self.push(Instruction::Jump(entry));
        self.push(Instruction::Loop(assumed.header));
    }

    /// `turns` go back to the top. If it gives false, roll back to before the loop and try again.
    pub fn end_loop(&mut self, assumed: &mut Assumptions, turns: Vec<Path>) -> bool {
        assert!(!self.is_reachable, "control runs off the end of a loop");
        let mut arguments: Vec<_> = turns.iter().map(|turn| vec![turn.fuel]).collect();
        let mut holds = true;
        assumed.memory.retain_mut(|Assumed { cell, first, varies, bounds }| {
            let Some((values, later)) = self.held_on(&turns, *cell, self.type_of(*first)) else {
                holds &= turns.is_empty();
                return turns.is_empty();
            };
            let is_same_constant = bounds.only().is_some() && later == *bounds;
            if *varies && bounds.contains(later) {
                arguments.iter_mut().zip(values).for_each(|(list, value)| list.push(value));
            } else if *varies || !(is_same_constant || values.iter().all(|it| it == first)) {
                (*varies, *bounds, holds) = (true, widened(bounds.hull(later)), false);
                return cell.index.is_none();
            }
            true
        });
        assumed.tries += 1;
        if holds {
            for (turn, arguments) in turns.iter().zip(arguments) {
                let edge = &mut self.function.edges[turn.edge.0 as usize];
                (edge.label, edge.arguments) = (assumed.header, arguments);
            }
            self.function.instructions.push(Instruction::EndLoop);
        } else if assumed.tries >= MOST_TRIES {
            assumed.memory.clear();
        }
        holds
    }
}

/// To the next bounds that save some check, so that a loop needs few tries.
fn widened(bounds: Bounds) -> Bounds {
    const INT: i64 = i32::MAX as i64;
    let low = [0, -INT - 1].into_iter().find(|&it| it <= bounds.low);
    let high =
        [INT - 1, INT, u32::MAX.into(), i64::MAX - 1].into_iter().find(|&it| it >= bounds.high);
    Bounds { low: low.unwrap_or(i64::MIN), high: high.unwrap_or(i64::MAX) }
}
