//! Everything compiled so far. Cells only add to it, so an old state of the machine still runs
//! against the newest program.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use stackbook_source::{Diagnostic, Language, Sources, Span};

use crate::{
    Builder, Edit, Field, Function, FunctionId, Layout, Op, Passed, Scalar, Shape, Signature,
    SignatureId, Static, StaticId, Type, TypeId, backend,
};

pub const CODE_START: u32 = 0x0040_0000;
/// The most instructions that a program may have.
pub const CODE_LIMIT: u32 = 1 << 22;
/// The bytes of address space that one instruction takes.
const INSTRUCTION_SIZE: u32 = 4;

/// An interned identifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NativeId(pub u32);

/// A built-in function that is written in Rust. The machine finds its code by language and name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Native {
    pub language: Language,
    pub name: &'static str,
    /// It frees the block that its first argument points at.
    pub frees: bool,
}

/// Where an instruction came from.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub function: FunctionId,
    pub span: Span,
    /// The statement that starts with this instruction, if one does.
    pub statement: Option<Span>,
}

#[derive(Clone)]
pub struct Program {
    pub layout: &'static Layout,
    pub sources: Sources,
    /// Replaced whenever code is dropped or edited, so that translations of it are too.
    pub identity: Identity,
    /// Whether any function has had a [`Function::link`].
    pub has_links: bool,
    pub(crate) code: Vec<Op>,
    pub(crate) origins: Vec<Origin>,
    pub(crate) functions: Vec<Function>,
    pub(crate) statics: Vec<Static>,
    /// What each edit replaced, oldest first.
    pub(crate) edits: Vec<Edit>,
    types: Vec<Type>,
    names: IndexSet<Box<str>>,
    natives: IndexSet<Native>,
    signatures: IndexSet<Signature>,
    record_types: IndexMap<Vec<Name>, TypeId>,
}

/// Equal only to its own [`Identity::share`]s. A clone of a program may grow differently, so it
/// gets an identity of its own.
#[derive(Default)]
pub struct Identity(Arc<()>);

impl Clone for Identity {
    fn clone(&self) -> Identity {
        Identity::default()
    }
}

impl Identity {
    pub fn share(&self) -> Identity {
        Identity(self.0.clone())
    }

    pub fn is(&self, other: &Identity) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Program {
    pub fn new(layout: &'static Layout) -> Program {
        let basic = |size, shape| Type { name: String::new(), size, align: size.max(1), shape };
        Program {
            layout,
            sources: Sources::default(),
            identity: Identity::default(),
            has_links: false,
            code: Vec::new(),
            origins: Vec::new(),
            functions: Vec::new(),
            statics: Vec::new(),
            edits: Vec::new(),
            types: vec![basic(0, Shape::Opaque), basic(8, Shape::Dynamic)],
            names: IndexSet::new(),
            natives: IndexSet::new(),
            signatures: IndexSet::from([Signature::default()]),
            record_types: IndexMap::new(),
        }
    }

    pub fn intern(&mut self, name: &str) -> Name {
        let known = self.names.get_index_of(name);
        Name(known.unwrap_or_else(|| self.names.insert_full(name.into()).0) as u32)
    }

    pub fn find_name(&self, name: &str) -> Option<Name> {
        self.names.get_index_of(name).map(|index| Name(index as u32))
    }

    pub fn name(&self, name: Name) -> &str {
        &self.names[name.0 as usize]
    }

    pub fn import(&mut self, native: Native) -> NativeId {
        NativeId(self.natives.insert_full(native).0 as u32)
    }

    /// In order of id.
    pub fn natives(&self) -> impl Iterator<Item = &Native> {
        self.natives.iter()
    }

    pub fn native(&self, id: NativeId) -> &Native {
        &self.natives[id.0 as usize]
    }

    /// Types are never removed, and each call adds a new one.
    pub fn add_type(&mut self, ty: Type) -> TypeId {
        self.types.push(ty);
        TypeId(self.types.len() as u32 - 1)
    }

    /// Fills in a type that was added as [`Shape::Opaque`].
    pub fn complete_type(&mut self, id: TypeId, ty: Type) {
        self.types[id.0 as usize] = ty;
    }

    pub fn types(&self) -> &[Type] {
        &self.types
    }

    #[inline]
    pub fn ty(&self, id: TypeId) -> &Type {
        &self.types[id.0 as usize]
    }

    /// The type of dynamic records with these fields in this order.
    pub fn record_type(&mut self, names: &[Name]) -> TypeId {
        if let Some(&known) = self.record_types.get(names) {
            return known;
        }
        let field = |(&name, index)| Field {
            name: Some(name),
            ty: TypeId::DYNAMIC,
            offset: index * 8,
            bits: None,
        };
        let shape = Shape::Struct(names.iter().zip(0u32..).map(field).collect());
        let id = self.add_type(Type {
            name: String::new(),
            size: names.len() as u32 * 8,
            align: 8,
            shape,
        });
        self.record_types.insert(names.to_vec(), id);
        id
    }

    /// Signatures that differ only in signedness are the same.
    pub fn add_signature(&mut self, mut signature: Signature) -> SignatureId {
        let parameters = signature.parameters.iter_mut().filter_map(|passed| match passed {
            Passed::Scalar(scalar) => Some(scalar),
            Passed::Bytes(_) | Passed::Unseen => None,
        });
        for scalar in parameters.chain(&mut signature.result) {
            *scalar = match *scalar {
                Scalar::U8 => Scalar::I8,
                Scalar::U16 => Scalar::I16,
                Scalar::U32 => Scalar::I32,
                Scalar::U64 => Scalar::I64,
                other => other,
            };
        }
        SignatureId(self.signatures.insert_full(signature).0 as u32)
    }

    /// The signature of every dynamic procedure with this many parameters.
    pub fn dynamic_signature(&mut self, count: usize, rules: crate::CallRules) -> SignatureId {
        let parameters = vec![Passed::Scalar(Scalar::Dynamic); count];
        self.add_signature(Signature { parameters, result: Some(Scalar::Dynamic), rules })
    }

    #[inline]
    pub fn signature(&self, id: SignatureId) -> &Signature {
        &self.signatures[id.0 as usize]
    }

    /// Reserves an id, so that code can name a function before it is defined.
    pub fn declare_function(&mut self) -> FunctionId {
        self.functions.push(Function::default());
        FunctionId(self.functions.len() as u32 - 1)
    }

    /// Applies the layout to a function and adds its code. Control that reaches the end returns
    /// with no value.
    pub fn define(&mut self, id: FunctionId, builder: Builder) -> Result<(), Diagnostic> {
        backend::define(self, id, builder)
    }

    /// Names the twin that a call by reference runs. One with no parameters needs none.
    pub fn set_by_reference(&mut self, id: FunctionId, twin: FunctionId) {
        self.functions[id.0 as usize].by_reference = Some(twin);
    }

    pub fn functions(&self) -> &[Function] {
        &self.functions
    }

    #[inline]
    pub fn function(&self, id: FunctionId) -> &Function {
        &self.functions[id.0 as usize]
    }

    #[inline]
    pub fn op(&self, pc: u32) -> &Op {
        &self.code[pc as usize]
    }

    #[inline]
    pub fn origin(&self, pc: u32) -> &Origin {
        &self.origins[pc as usize]
    }

    #[inline]
    pub fn function_at(&self, pc: u32) -> &Function {
        self.function(self.origin(pc).function)
    }

    #[inline]
    pub const fn address_of(pc: u32) -> u32 {
        CODE_START + pc * INSTRUCTION_SIZE
    }

    /// The instruction at a code address, if there is one.
    pub fn pc_at(&self, address: u64) -> Option<u32> {
        Program::index_of(address).filter(|&pc| pc < self.code.len()).map(|pc| pc as u32)
    }

    /// An address below the code or between two instructions gives an index past any code.
    #[inline]
    pub fn index_of(address: u64) -> Option<usize> {
        address
            .wrapping_sub(CODE_START.into())
            .rotate_right(INSTRUCTION_SIZE.ilog2())
            .try_into()
            .ok()
    }

    /// The [`Function::link`] of the function that starts at a code address.
    #[inline]
    pub fn link_at(&self, address: u64) -> Option<StaticId> {
        self.function(self.function_starting_at(address)?).link
    }

    /// The function that starts at a code address, if one does.
    pub fn function_starting_at(&self, address: u64) -> Option<FunctionId> {
        let pc = self.pc_at(address)?;
        let function = self.function_at(pc);
        (function.code.start == pc && !function.is_cell).then_some(self.origin(pc).function)
    }
}
