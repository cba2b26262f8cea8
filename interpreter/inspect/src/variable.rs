//! A typed piece of memory, and the pieces inside it.

use std::ops::Range;

use stackbook_ir::{Field, FunctionId, LocalId, Op, Scalar, Shape, StaticId, Tag, TypeId, Value};
use stackbook_machine::{Block, BlockKind};

use crate::Inspector;

/// A variable, field or element, a heap block, or whatever a pointer points at.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: String,
    pub ty: TypeId,
    /// Where the value is. For a variable that lives in a heap cell, that is the cell.
    pub address: u32,
    pub size: u32,
    pub declaration: Option<Declaration>,
    pub(crate) form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declaration {
    Static(StaticId),
    Local(FunctionId, LocalId),
}

/// How the bytes relate to the type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    One,
    /// As many of the type as fit.
    Repeated,
    /// A variable-length array of arrays: the size of its rows, then of theirs, and then zeros.
    Rows([u32; 3]),
    /// A bit-field's lowest bit and width.
    Bits(u8, u8),
    /// It has no type, only a kind of scalar: a temporary, a result, a raw byte.
    Untyped(Scalar),
}

#[derive(Clone, Copy)]
pub(crate) enum Structure<'a> {
    Scalar,
    Fields {
        fields: &'a [Field],
        is_union: bool,
    },
    /// Bytes of no known type are elements of [`TypeId::UNKNOWN`].
    Elements {
        element: TypeId,
        stride: u32,
        count: u32,
    },
}

impl Variable {
    pub(crate) fn new(name: impl Into<String>, ty: TypeId, address: u32, size: u32) -> Variable {
        Variable { name: name.into(), ty, address, size, declaration: None, form: Form::One }
    }

    pub(crate) fn untyped(address: u32, scalar: Scalar, pointer_size: u32) -> Variable {
        let variable = Variable::new("", TypeId::UNKNOWN, address, scalar.size(pointer_size));
        Variable { form: Form::Untyped(scalar), ..variable }
    }

    /// This part under its whole name, such as `row[2]` or `point.x`.
    #[must_use]
    pub fn named_within(self, holder: &str) -> Variable {
        let dot = if self.name.is_empty() || self.name.starts_with('[') { "" } else { "." };
        Variable { name: format!("{holder}{dot}{}", self.name), ..self }
    }

    pub fn end(&self) -> u32 {
        self.address.saturating_add(self.size)
    }

    pub fn addresses(&self) -> Range<u32> {
        self.address..self.end()
    }

    /// A bit-field's lowest bit and width.
    pub fn bits(&self) -> Option<(u8, u8)> {
        match self.form {
            Form::Bits(lowest, width) => Some((lowest, width)),
            _ => None,
        }
    }

    pub(crate) fn element(&self, element: TypeId, stride: u32, index: u32) -> Variable {
        let address = self.address.wrapping_add(index.wrapping_mul(stride));
        let form = match self.form {
            Form::Rows([_, row @ 1..=u32::MAX, rest]) => Form::Rows([row, rest, 0]),
            _ if element == TypeId::UNKNOWN => Form::Untyped(Scalar::U8),
            _ => Form::One,
        };
        Variable { form, ..Variable::new(format!("[{index}]"), element, address, stride) }
    }
}

impl<'a> Inspector<'a> {
    /// What a pointer to a `ty` points at, if that is alive. [`TypeId::UNKNOWN`] stands for all
    /// of the block if the pointer is at its start.
    pub fn referent(self, pointer: Value, ty: TypeId) -> Option<Variable> {
        let (_, block) = self.memory().owner(pointer).filter(|(_, block)| block.live)?;
        let address = u32::try_from(pointer.bits).ok()?;
        let room = block.end().checked_sub(address).filter(|_| address >= block.start)?;
        let whole = self.block_variable(block);
        let is_whole = address == block.start;
        let ty = match (ty, pointer.tag()) {
            (TypeId::UNKNOWN, Tag::Pointer) => TypeId::DYNAMIC,
            (TypeId::UNKNOWN, _) if is_whole => return Some(whole),
            _ => ty,
        };
        let size = match self.program.ty(ty).size {
            0 => room,
            size => size.min(room),
        };
        let name = whole.name.clone() + &self.path(block, address, size);
        let declaration = whole.declaration.filter(|_| is_whole && size == whole.size);
        (size > 0).then(|| Variable { declaration, ..Variable::new(name, ty, address, size) })
    }

    /// What a variable refers to, if it holds a live pointer, record or array. A pointer to the
    /// first of a `malloc` block's elements refers to them all.
    pub fn pointee(self, variable: &Variable) -> Option<Variable> {
        let value = self.value(variable);
        match *self.shape(variable) {
            Shape::Pointer(ty) => {
                let (_, block) = self.memory().owner(value)?;
                let is_all = block.kind == BlockKind::Malloc
                    && block.ty == ty
                    && u64::from(block.start) == value.bits;
                self.referent(value, if is_all { TypeId::UNKNOWN } else { ty })
            }
            Shape::Dynamic if matches!(value.tag(), Tag::Record | Tag::Array | Tag::Pointer) => {
                self.referent(value, TypeId::UNKNOWN)
            }
            _ => None,
        }
    }

    /// The size of the type that a typed pointer points at.
    pub fn target_size(self, variable: &Variable) -> Option<u32> {
        match *self.shape(variable) {
            Shape::Pointer(ty) if self.is_scalar(variable) => Some(self.program.ty(ty).size),
            _ => None,
        }
    }

    /// What lies behind a pointer. An array parameter is one, so that may be many elements.
    fn opened(self, variable: &Variable) -> Option<Variable> {
        let pointee = self.pointee(variable)?;
        let block = self.memory().owner(self.value(variable))?.1;
        let is_typed = self.target_size(variable).is_some();
        let elements = is_typed.then(|| self.elements_from(&pointee, self.block_variable(block)));
        elements.flatten().or(Some(pointee))
    }

    /// The rest of the array within `holder` that `first` is an element of, if there is more. A
    /// struct in the middle of an array is taken to be meant alone.
    fn elements_from(self, first: &Variable, holder: Variable) -> Option<Variable> {
        let offset = first.address.checked_sub(holder.address).filter(|&it| it < holder.size)?;
        let inner = match self.structure(&holder) {
            Structure::Scalar => return None,
            Structure::Fields { fields, .. } => {
                (fields.iter().map(|it| self.field(&holder, it)))
                    .find(|field| field.addresses().contains(&first.address))?
            }
            Structure::Elements { element, stride, .. } => {
                let inner = holder.element(element, stride, offset / stride);
                if inner.addresses() == first.addresses() {
                    let size = holder.size - offset;
                    let is_meant = size > stride && (offset == 0 || self.is_scalar(first));
                    return is_meant.then(|| Variable {
                        form: Form::Repeated,
                        size,
                        ..first.clone()
                    });
                }
                inner
            }
        };
        self.elements_from(first, inner)
    }

    /// How many [`Inspector::children`] it has.
    pub fn child_count(self, variable: &Variable) -> u32 {
        if self.is_scalar(variable) {
            self.opened(variable).map_or(0, |pointee| self.part_count(&pointee).max(1))
        } else {
            self.part_count(variable)
        }
    }

    /// Its fields or elements, or those of what it refers to. A pointer to a scalar has that as
    /// its one child.
    pub fn children(self, variable: &Variable, range: Range<u32>) -> Vec<Variable> {
        if !self.is_scalar(variable) {
            return self.parts(variable, range);
        }
        match self.opened(variable) {
            Some(pointee) if !self.is_scalar(&pointee) => self.parts(&pointee, range),
            Some(pointee) if range.contains(&0) => {
                vec![Variable { name: format!("*{}", variable.name), ..pointee }]
            }
            _ => Vec::new(),
        }
    }

    /// The fields or elements that lie in its own bytes.
    pub fn parts(self, variable: &Variable, range: Range<u32>) -> Vec<Variable> {
        let range = range.start..range.end.min(self.part_count(variable));
        match self.structure(variable) {
            Structure::Scalar => Vec::new(),
            Structure::Fields { fields, .. } => {
                range.map(|index| self.field(variable, &fields[index as usize])).collect()
            }
            Structure::Elements { element, stride, .. } => {
                range.map(|index| variable.element(element, stride, index)).collect()
            }
        }
    }

    pub fn part_count(self, variable: &Variable) -> u32 {
        match self.structure(variable) {
            Structure::Scalar => 0,
            Structure::Fields { fields, .. } => fields.len() as u32,
            Structure::Elements { count, .. } => count,
        }
    }

    pub fn is_scalar(self, variable: &Variable) -> bool {
        matches!(self.structure(variable), Structure::Scalar)
    }

    /// The names that may follow `.` or `->`. A typed pointer need not point anywhere.
    pub fn field_names(self, variable: &Variable) -> Vec<String> {
        let holder = match *self.shape(variable) {
            Shape::Pointer(ty) => Some(Variable::new("", ty, 0, self.program.ty(ty).size)),
            Shape::Dynamic => self.pointee(variable),
            _ => Some(variable.clone()),
        };
        holder.iter().flat_map(|it| self.named_fields(it)).map(|field| field.name).collect()
    }

    /// As C spells it, or for a dynamic variable the type of its value: `integer`, `record`.
    pub fn type_name(self, variable: &Variable) -> String {
        let value = self.value(variable);
        match self.shape(variable) {
            Shape::Dynamic if !value.is_initialized() => String::new(),
            Shape::Dynamic if variable.form != Form::Repeated => tag_name(value.tag()).into(),
            _ => self.declared_type(variable),
        }
    }

    /// All of a block, under the name that pictures give it.
    pub fn block_variable(self, block: &Block) -> Variable {
        let ty = self.program.ty(block.ty);
        let has_open_end = ty.fields().last().is_some_and(|it| self.program.ty(it.ty).size == 0)
            || block.tail(self.program).is_some();
        let (ty, repeats) = match block.kind {
            BlockKind::Array | BlockKind::Closure => (TypeId::DYNAMIC, true),
            BlockKind::Cell => (TypeId::DYNAMIC, false),
            BlockKind::Malloc | BlockKind::Kept => {
                (block.ty, ty.size > 0 && block.size / ty.size >= 2 && !has_open_end)
            }
            _ => (block.ty, false),
        };
        let declaration = match block.kind {
            BlockKind::Static => Some(Declaration::Static(StaticId(block.number))),
            BlockKind::Local => {
                let function = self.program.origin(block.born).function;
                Some(Declaration::Local(function, LocalId(block.number)))
            }
            _ => None,
        };
        let form = if repeats { Form::Repeated } else { self.form_of(block) };
        let name = self.block_name(block);
        Variable { form, declaration, ..Variable::new(name, ty, block.start, block.size) }
    }

    /// `struct node`, `int[4]`, `record`, `closure adder`, `cell x`; empty if not yet known.
    pub fn block_type(self, block: &Block) -> String {
        match (block.kind, self.program.op(block.born)) {
            (BlockKind::Record, _) => "record".into(),
            (BlockKind::Array, _) => "array".into(),
            (BlockKind::Cell, Op::NewCell { name: Some(name), .. }) => {
                format!("cell {}", self.program.name(*name))
            }
            (BlockKind::Cell, _) => "cell".into(),
            (BlockKind::Closure, &Op::NewClosure { function, .. })
                if self.program.function(function).is_thunk =>
            {
                self.function_name(function).into()
            }
            (BlockKind::Closure, Op::NewClosure { function, .. }) => {
                format!("closure {}", self.function_name(*function))
            }
            _ => self.declared_type(&self.block_variable(block)),
        }
    }

    /// The bytes of a scalar, whole even if it is a bit-field.
    pub fn value(self, variable: &Variable) -> Value {
        self.memory().read(variable.address, variable.size.min(8))
    }

    /// Empty for a dynamic variable.
    pub(crate) fn declared_type(self, variable: &Variable) -> String {
        let name = &self.program.ty(variable.ty).name;
        if let Form::Rows(_) = variable.form {
            return name.replacen("[]", &self.lengths(variable), 1);
        }
        if variable.form != Form::Repeated || name.is_empty() {
            return name.clone();
        }
        // The new dimension is the outermost, so it comes before any that the type has.
        let (before, after) = name.split_at(name.find([')', '[']).unwrap_or(name.len()));
        format!("{before}[{}]{after}", self.part_count(variable))
    }

    pub(crate) fn shape(self, variable: &Variable) -> &'a Shape {
        match variable.form {
            Form::Untyped(scalar) => shape_of_scalar(scalar),
            _ => &self.program.ty(variable.ty).shape,
        }
    }

    pub(crate) fn structure(self, variable: &Variable) -> Structure<'a> {
        let elements = |element: TypeId| {
            let stride = self.program.ty(element).size.max(1);
            Structure::Elements { element, stride, count: variable.size / stride }
        };
        // A block that was allocated too small has only the fields that start inside it.
        let fitting = |fields: &'a [Field]| {
            let is_cut = variable.size < self.program.ty(variable.ty).size;
            &fields[..fields.partition_point(|field| !is_cut || field.offset < variable.size)]
        };
        if let Form::Rows([stride, ..]) = variable.form {
            return Structure::Elements {
                element: variable.ty,
                stride,
                count: variable.size / stride,
            };
        }
        match self.shape(variable) {
            _ if variable.form == Form::Repeated => elements(variable.ty),
            Shape::Array { element, .. } => elements(*element),
            Shape::Struct(fields) => Structure::Fields { fields: fitting(fields), is_union: false },
            Shape::Union(fields) => Structure::Fields { fields, is_union: true },
            Shape::Opaque | Shape::Function => elements(TypeId::UNKNOWN),
            _ => Structure::Scalar,
        }
    }

    pub(crate) fn field(self, holder: &Variable, field: &Field) -> Variable {
        let name = field.name.map_or("", |name| self.program.name(name));
        let room = holder.size.saturating_sub(field.offset);
        let ty = self.program.ty(field.ty);
        // An array that ends a struct takes any room that was allocated past it.
        let whole = self.program.ty(holder.ty);
        let is_stretched = holder.size > whole.size
            && whole.fields().last() == Some(field)
            && matches!(ty.shape, Shape::Array { .. } | Shape::Struct(_));
        let is_open = is_stretched || matches!(ty.shape, Shape::Array { count: None, .. });
        let size = if is_open { room } else { ty.size.min(room) };
        let form = field.bits.map_or(Form::One, |(lowest, width)| Form::Bits(lowest, width));
        let address = holder.address.wrapping_add(field.offset);
        Variable { form, ..Variable::new(name, field.ty, address, size) }
    }

    fn named_fields(self, holder: &Variable) -> Vec<Variable> {
        let mut named = Vec::new();
        let mut holders = vec![holder.clone()];
        while let Some(holder) = holders.pop() {
            let Structure::Fields { fields, .. } = self.structure(&holder) else { continue };
            for field in fields {
                let list = if field.name.is_some() { &mut named } else { &mut holders };
                list.push(self.field(&holder, field));
            }
        }
        named
    }
}

pub(crate) fn shape_of_scalar(scalar: Scalar) -> &'static Shape {
    match scalar {
        Scalar::I8 => &Shape::Number(Scalar::I8),
        Scalar::U8 => &Shape::Number(Scalar::U8),
        Scalar::I16 => &Shape::Number(Scalar::I16),
        Scalar::U16 => &Shape::Number(Scalar::U16),
        Scalar::I32 => &Shape::Number(Scalar::I32),
        Scalar::U32 => &Shape::Number(Scalar::U32),
        Scalar::I64 => &Shape::Number(Scalar::I64),
        Scalar::U64 => &Shape::Number(Scalar::U64),
        Scalar::F32 => &Shape::Number(Scalar::F32),
        Scalar::F64 => &Shape::Number(Scalar::F64),
        Scalar::Pointer => &Shape::Pointer(TypeId::UNKNOWN),
        Scalar::Dynamic => &Shape::Dynamic,
    }
}

fn tag_name(tag: Tag) -> &'static str {
    match tag {
        Tag::Integer => "integer",
        Tag::Float => "float",
        Tag::Boolean => "boolean",
        Tag::Unit => "unit",
        Tag::Null => "null",
        Tag::Text => "string",
        Tag::Empty | Tag::Record => "record",
        Tag::Array => "array",
        Tag::Pointer => "pointer",
        Tag::Procedure => "procedure",
    }
}
