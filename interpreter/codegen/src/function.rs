//! A function in SSA form, as a list. Jumps go forwards, or back to a loop that they are inside.
//! Every function takes three integers and gives one.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Val(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(pub(crate) u32);

/// A way to a label. Several guards may share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EdgeId(pub(crate) u32);

/// Integers have 64 bits. So have host addresses and truth values, which are 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Integer,
    Single,
    Double,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    /// The integer in the low bytes.
    Extend {
        size: u8,
        is_signed: bool,
    },
    /// The same bits as another type.
    Reinterpret,
    /// The nearest number of another type. A float that becomes an integer must fit.
    Convert,
    /// These three are of a float.
    Negate,
    Magnitude,
    SquareRoot,
}

/// Integers wrap. Only the first four, and the signed comparisons, also take floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    /// No integer division may be by 0, nor a signed one by -1.
    Divide,
    DivideUnsigned,
    Remainder,
    RemainderUnsigned,
    And,
    Or,
    Xor,
    /// Counts are below 64.
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    RotateRight,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Below,
    BelowOrEqual,
    /// These three may also be true of a result that is near the limit.
    AddOverflows,
    SubtractOverflows,
    MultiplyOverflows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Expression {
    /// It is defined nowhere, and made wherever it is used. A float is given by its bits.
    Constant(i64),
    /// Of the function or of a label.
    Parameter,
    Unary(Unary, Val),
    Binary(Binary, Val, Val),
    Select(Val, Val, Val),
    Load {
        base: Val,
        offset: i32,
        size: u8,
        is_signed: bool,
    },
    Call(Val, [Val; 3]),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Instruction {
    Define(Val),
    Store {
        base: Val,
        offset: i32,
        size: u8,
        value: Val,
    },
    /// Control never runs into a label or a loop, nor off the end of either: it jumps.
    Label(Label),
    Loop(Label),
    EndLoop,
    Jump(EdgeId),
    /// A guard is a branch to a cold label.
    Branch {
        condition: Val,
        when: bool,
        edge: EdgeId,
    },
    Return(Val),
}

#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub label: Label,
    pub arguments: Vec<Val>,
    pub is_taken: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Target {
    pub parameters: Vec<Val>,
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser takes no hint"))]
    pub is_cold: bool,
}

#[derive(Debug, Default)]
pub struct Function {
    /// The first three are its parameters.
    pub(crate) values: Vec<(Expression, Type)>,
    pub(crate) instructions: Vec<Instruction>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) labels: Vec<Target>,
}

impl Function {
    pub const PARAMETERS: [Val; 3] = [Val(0), Val(1), Val(2)];

    /// How many instructions it has, which is what compiling it costs.
    pub fn size(&self) -> usize {
        self.instructions.len()
    }

    pub(crate) fn expression(&self, value: Val) -> Expression {
        self.values[value.index()].0
    }

    pub(crate) fn type_of(&self, value: Val) -> Type {
        self.values[value.index()].1
    }

    pub(crate) fn edge(&self, edge: EdgeId) -> &Edge {
        &self.edges[edge.0 as usize]
    }

    pub(crate) fn target(&self, label: Label) -> &Target {
        &self.labels[label.0 as usize]
    }
}

impl Val {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Binary {
    pub(crate) fn is_test(self) -> bool {
        self as u8 >= Binary::Equal as u8
    }
}

impl Expression {
    pub(crate) fn for_each_operand(self, mut visit: impl FnMut(Val)) {
        match self {
            Expression::Constant(_) | Expression::Parameter => {}
            Expression::Unary(_, a) | Expression::Load { base: a, .. } => visit(a),
            Expression::Binary(_, a, b) => [a, b].into_iter().for_each(visit),
            Expression::Select(a, b, c) => [a, b, c].into_iter().for_each(visit),
            Expression::Call(callee, [a, b, c]) => [callee, a, b, c].into_iter().for_each(visit),
        }
    }
}

impl Instruction {
    pub(crate) fn edge(self) -> Option<EdgeId> {
        match self {
            Instruction::Jump(edge) | Instruction::Branch { edge, .. } => Some(edge),
            _ => None,
        }
    }

    /// Apart from those of a definition and the arguments of an edge.
    pub(crate) fn for_each_operand(self, mut visit: impl FnMut(Val)) {
        match self {
            Instruction::Store { base, value, .. } => [base, value].into_iter().for_each(visit),
            Instruction::Branch { condition: value, .. } | Instruction::Return(value) => {
                visit(value)
            }
            _ => {}
        }
    }
}
