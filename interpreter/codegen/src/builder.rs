//! Writes a function, and keeps what is known on the path that is being written.

use rustc_hash::FxHashMap;

use crate::folding::Bounds;
use crate::function::{Edge, Expression, Instruction, Target};
use crate::{Cell, EdgeId, Function, Label, Path, Type, Val};

pub struct Builder {
    pub(crate) function: Function,
    /// What holds of each value wherever it exists.
    bounds: Vec<Bounds>,
    /// The latest value of each pure expression. An entry may be stale after a rollback.
    latest: FxHashMap<(Expression, Type), Val>,
    pub(crate) known: Knowledge,
    pub(crate) is_reachable: bool,
    /// Where a guard goes if it fails. An effect closes it.
    pub(crate) escape: Option<EdgeId>,
}

/// What is true whenever control is at some point.
#[derive(Clone)]
pub(crate) struct Knowledge {
    /// A bit for each pure value that has been computed.
    pub computed: Vec<u64>,
    /// What branches and guards have proved, in order of value.
    pub proved: Vec<(Val, Bounds)>,
    /// Oldest first. Only the low bytes of a value, as many as the cell has, are in memory.
    pub memory: Vec<(Cell, Val)>,
    /// The fuel is this value less what has been spent.
    pub fuel: Val,
    pub spent: u32,
    /// The most that can have been spent since the fuel was checked.
    pub unchecked: u32,
}

/// A point that the builder can go back to.
pub struct Mark {
    values: usize,
    instructions: usize,
    edges: usize,
    labels: usize,
    known: Knowledge,
}

impl Mark {
    pub fn precedes(&self, path: &Path) -> bool {
        path.edge.0 as usize >= self.edges
    }
}

impl Builder {
    /// `fuel` is one of [`Function::PARAMETERS`].
    pub fn new(fuel: Val) -> Builder {
        let (computed, proved, memory) = Default::default();
        let mut builder = Builder {
            function: Function::default(),
            bounds: Vec::new(),
            latest: FxHashMap::default(),
            known: Knowledge { computed, proved, memory, fuel, spent: 0, unchecked: 0 },
            is_reachable: true,
            escape: None,
        };
        for _ in Function::PARAMETERS {
            builder.add_value(Expression::Parameter, Type::Integer, Bounds::ANY);
        }
        builder
    }

    pub fn finish(mut self) -> Function {
        assert!(!self.is_reachable, "control runs off the end of a function");
        self.function.prune();
        self.function
    }

    pub fn size(&self) -> usize {
        self.function.size()
    }

    /// While it is not, whatever is written is dropped.
    pub fn is_reachable(&self) -> bool {
        self.is_reachable
    }

    pub fn type_of(&self, value: Val) -> Type {
        self.function.type_of(value)
    }

    pub fn constant(&mut self, value: i64) -> Val {
        self.constant_of(Type::Integer, value)
    }

    /// A float is given by its bits.
    pub fn constant_of(&mut self, ty: Type, bits: i64) -> Val {
        let bounds = if ty == Type::Integer { Bounds::exactly(bits) } else { Bounds::ANY };
        let expression = Expression::Constant(bits);
        self.find(expression, ty).unwrap_or_else(|| {
            let value = self.add_value(expression, ty, bounds);
            self.latest.insert((expression, ty), value);
            value
        })
    }

    /// The bits of a value, if on this path it can have no others.
    pub fn known_bits(&self, value: Val) -> Option<i64> {
        match self.function.expression(value) {
            Expression::Constant(bits) => Some(bits),
            _ => self.bounds(value).only(),
        }
    }

    /// The least and the most that an integer can be on this path.
    pub fn limits(&self, value: Val) -> (i64, i64) {
        let Bounds { low, high } = self.bounds(value);
        (low, high)
    }

    pub fn call(&mut self, callee: Val, arguments: [Val; 3]) -> Val {
        let arguments = arguments.map(|argument| self.simplest(argument));
        self.define(Expression::Call(callee, arguments), Type::Integer, Bounds::ANY)
    }

    pub fn give_back(&mut self, result: Val) {
        self.push(Instruction::Return(result));
        self.is_reachable = false;
    }

    /// It costs no instruction until the fuel is asked for.
    pub fn spend(&mut self, fuel: u32) {
        self.known.spent += fuel;
        self.known.unchecked += fuel;
    }

    pub fn fuel(&mut self) -> Val {
        self.plus(self.known.fuel, -i64::from(self.known.spent))
    }

    /// The fuel as a value that exists already, and how much less than that it is.
    pub fn fuel_in_parts(&self) -> (Val, u32) {
        (self.known.fuel, self.known.spent)
    }

    pub fn unchecked_fuel(&self) -> u32 {
        self.known.unchecked
    }

    /// To an amount that has been checked.
    pub fn set_fuel(&mut self, fuel: Val) {
        self.set_doubtful_fuel(fuel, 0);
    }

    pub fn set_doubtful_fuel(&mut self, fuel: Val, unchecked: u32) {
        (self.known.fuel, self.known.spent, self.known.unchecked) = (fuel, 0, unchecked);
    }

    /// Call it only where control can reach.
    pub fn mark(&self) -> Mark {
        let Function { values, instructions, edges, labels } = &self.function;
        Mark {
            values: values.len(),
            instructions: instructions.len(),
            edges: edges.len(),
            labels: labels.len(),
            known: self.known.clone(),
        }
    }

    /// Drops what has been written since. The caller drops the paths that the mark precedes.
    pub fn roll_back(&mut self, mark: &Mark) {
        self.function.values.truncate(mark.values);
        self.bounds.truncate(mark.values);
        self.function.instructions.truncate(mark.instructions);
        self.function.edges.truncate(mark.edges);
        self.function.labels.truncate(mark.labels);
        (self.known, self.is_reachable, self.escape) = (mark.known.clone(), true, None);
    }

    pub(crate) fn bounds(&self, value: Val) -> Bounds {
        self.bounds_given(&self.known, value)
    }

    pub(crate) fn bounds_given(&self, known: &Knowledge, value: Val) -> Bounds {
        known.proved_of(value).unwrap_or(self.bounds[value.index()])
    }

    /// A constant, if the value is known to be one.
    pub(crate) fn simplest(&mut self, value: Val) -> Val {
        self.bounds(value).only().map_or(value, |bits| self.constant(bits))
    }

    /// Computes a pure expression, unless this path has already.
    pub(crate) fn compute(&mut self, expression: Expression, ty: Type, bounds: Bounds) -> Val {
        if let Some(bits) = bounds.only() {
            return self.constant(bits);
        }
        if let Some(value) = self.find(expression, ty).filter(|&it| self.known.has_computed(it)) {
            return self.simplest(value);
        }
        let value = self.define(expression, ty, bounds);
        if self.is_reachable {
            self.latest.insert((expression, ty), value);
            self.known.computed.resize(value.index() / 64 + 1, 0);
            self.known.computed[value.index() / 64] |= 1 << (value.index() % 64);
        }
        value
    }

    pub(crate) fn define(&mut self, expression: Expression, ty: Type, bounds: Bounds) -> Val {
        let value = self.add_value(expression, ty, bounds);
        self.push(Instruction::Define(value));
        value
    }

    pub(crate) fn add_value(&mut self, expression: Expression, ty: Type, bounds: Bounds) -> Val {
        self.function.values.push((expression, ty));
        self.bounds.push(bounds);
        Val(self.bounds.len() as u32 - 1)
    }

    pub(crate) fn add_label(&mut self, target: Target) -> Label {
        self.function.labels.push(target);
        Label(self.function.labels.len() as u32 - 1)
    }

    /// A way to a cold label.
    pub fn edge(&mut self, label: Label, arguments: &[Val]) -> EdgeId {
        self.function.edges.push(Edge { label, arguments: arguments.to_vec(), is_taken: false });
        EdgeId(self.function.edges.len() as u32 - 1)
    }

    pub(crate) fn push(&mut self, instruction: Instruction) {
        if self.is_reachable {
            self.function.instructions.push(instruction);
        }
    }

    fn find(&self, expression: Expression, ty: Type) -> Option<Val> {
        let value = *self.latest.get(&(expression, ty))?;
        (self.function.values.get(value.index()) == Some(&(expression, ty))).then_some(value)
    }
}

impl Knowledge {
    fn has_computed(&self, value: Val) -> bool {
        self.computed.get(value.index() / 64).is_some_and(|it| it >> (value.index() % 64) & 1 == 1)
    }

    pub fn proved_of(&self, value: Val) -> Option<Bounds> {
        let found = self.proved.binary_search_by_key(&value, |&(other, _)| other);
        found.ok().map(|at| self.proved[at].1)
    }

    pub fn prove(&mut self, value: Val, bounds: Bounds) {
        match self.proved.binary_search_by_key(&value, |&(other, _)| other) {
            Ok(at) => self.proved[at].1 = bounds,
            Err(at) => self.proved.insert(at, (value, bounds)),
        }
    }

    pub fn held_in(&self, cell: Cell) -> Option<Val> {
        self.memory.iter().rfind(|(other, _)| other.is(cell)).map(|&(_, value)| value)
    }
}
