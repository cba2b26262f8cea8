//! Calls and pointers to functions.
//!
//! A function that returns a struct or a wide number takes a hidden first parameter that says where
//! to put it. One with `...` takes a hidden last parameter that points at those arguments, packed
//! by the caller.

use std::cell::LazyCell;

use stackbook_ir::{
    self as ir, Argument, Base, Builder, Call, Callee, FunctionId, Native, Op, Operand, Passed,
    Place, Reg, Scalar, SignatureId, Value,
};
use stackbook_source::{Language, Span};

use super::places::moved;
use super::wide::Parts;
use super::{Emitter, Lowering};
use crate::Result;
use crate::checker::sequencing::has_effects;
use crate::environment::Storage;
use crate::tree::{Body, Expression, GlobalIndex, Kind, VARIADIC_SLOT};
use crate::types::{Signature, Type};

impl Lowering<'_> {
    pub(super) fn signature<'t>(
        &mut self,
        signature: &Signature,
        fixed: impl Iterator<Item = &'t Type>,
    ) -> SignatureId {
        let types = &self.environment.types;
        let result_pointer = match types.returns_in_registers(&signature.result) {
            true => Passed::Unseen,
            false => Passed::Scalar(Scalar::Pointer),
        };
        let passed = fixed.map(|ty| match ty.is_passed_as_bytes() {
            true => Passed::Bytes(types.as_bytes(ty)),
            false => Passed::Scalar(types.scalar(ty)),
        });
        let parameters = (signature.result.is_passed_as_bytes().then_some(result_pointer))
            .into_iter()
            .chain(passed)
            .chain(signature.variadic.then_some(Passed::Unseen));
        let in_register = signature.result.is_scalar() && !signature.result.is_wide();
        let result = in_register.then(|| types.scalar(&signature.result));
        self.program.add_signature(ir::Signature {
            parameters: parameters.collect(),
            result,
            rules: Default::default(),
        })
    }

    /// A native has no address, so a pointer to it points at a function that calls it.
    fn wrapper(&mut self, native: Native, global: GlobalIndex) -> FunctionId {
        if let Some(&known) = self.environment.wrappers.get(native.name) {
            return known;
        }
        let id = self.program.declare_function();
        self.environment.wrappers.insert_mut(native.name, id);
        self.wanted_wrappers.push((id, native, global));
        id
    }

    pub(super) fn define_wrappers(&mut self) -> Result<()> {
        for (id, native, global) in std::mem::take(&mut self.wanted_wrappers) {
            let global = self.globals[global].clone();
            let (Some(signature), span) = (global.ty.signature(), global.span) else { continue };
            let name = global.name.as_deref().unwrap_or(native.name);
            let builder = Builder::function(
                Language::C,
                name,
                span,
                self.signature(signature, signature.parameters.iter()),
            );
            let body = Body::default();
            let mut emitter = Emitter::new(self, builder, &body, None);
            // The pointer to a wrapped `printf`'s packed arguments is a `va_list` for `vprintf`.
            let takes_list = stackbook_c_headers::find(&format!("v{name}"))
                .and_then(|entry| entry.native())
                .filter(|_| signature.variadic);
            let list = signature.variadic.then(|| Type::VOID.pointer());
            let result = &signature.result;
            let pointer =
                result.is_wide().then(|| emitter.parameter(None, &result.clone().pointer(), span));
            let slots: Vec<_> = (signature.parameters.iter().chain(&list))
                .map(|ty| (ty, emitter.parameter(None, ty, span)))
                .collect();
            let parts = slots.into_iter().flat_map(|(ty, slot)| match ty.is_wide() {
                true => emitter.load_wide(Base::Local(slot).into(), ty, span),
                false
                    if list.as_ref().is_some_and(|it| std::ptr::eq(it, ty))
                        && takes_list.is_some() =>
                {
                    vec![(
                        Scalar::Pointer,
                        emitter.address_of(Base::Local(slot).into(), None, span),
                    )]
                }
                false => vec![(emitter.scalar(ty), slot.reg().into())],
            });
            let arguments =
                parts.chain(pointer.map(|it| (Scalar::Pointer, it.reg().into()))).collect();
            let dst = (result.is_scalar() && !result.is_wide())
                .then(|| (emitter.scalar(result), emitter.builder.temporary()));
            let native = emitter.unit.program.import(takes_list.unwrap_or(native));
            emitter.builder.emit(Op::Native { native, arguments, dst }, span);
            emitter.builder.emit(Op::Return { value: dst.map(|(_, reg)| reg.into()) }, span);
            emitter.define(id)?;
        }
        Ok(())
    }
}

impl Emitter<'_, '_> {
    pub(super) fn call(
        &mut self,
        callee: &Expression,
        arguments: &[Expression],
        dst: Option<Reg>,
        span: Span,
    ) {
        self.call_with(callee, arguments, dst, None, span);
    }

    pub(super) fn call_for_record(
        &mut self,
        callee: &Expression,
        arguments: &[Expression],
        result: Place,
        span: Span,
    ) {
        self.call_with(callee, arguments, None, Some(result), span);
    }

    fn call_with(
        &mut self,
        callee: &Expression,
        arguments: &[Expression],
        dst: Option<Reg>,
        result: Option<Place>,
        span: Span,
    ) {
        let Some(signature) = callee.ty.pointee().and_then(Type::signature) else { return };
        let global =
            callee.addressed_global().filter(|&index| self.unit.globals[index].ty.is_function());
        let callee = match global.zip(global.and_then(|index| self.unit.globals[index].storage)) {
            Some((_, Storage::Native(Native { name: "alloca", .. }))) => {
                let (size, scalar) = (self.value(&arguments[0]), self.scalar(&arguments[0].ty));
                let size = self.convert_scalar(size, scalar, Scalar::U64, None, span);
                let name = self.unit.program.intern("(alloca)");
                let local = self.builder.lasting_array(name, span);
                self.builder.emit(Op::PushArray { local, size }, span);
                let (scalar, src) = (Scalar::Pointer, local.reg().into());
                return dst
                    .map_or((), |dst| self.builder.emit(Op::Move { scalar, dst, src }, span));
            }
            Some((_, Storage::Native(native))) => {
                let dst = dst.map(|dst| (self.scalar(&signature.result), dst));
                let evaluate = |emitter: &mut Self, _, it: &Expression| {
                    let member = native.name.contains("scanf").then(|| emitter.scanned_member(it));
                    member.flatten().unwrap_or_else(|| emitter.parts(it))
                };
                let mut arguments = self.right_to_left(arguments, evaluate).concat();
                arguments
                    .extend(result.map(|it| (Scalar::Pointer, self.address_of(it, None, span))));
                if original(native) == "setjmp" {
                    // A pointer to this tells `longjmp` whether the frame is still there.
                    let marker = Base::Local(self.hidden_local(&Type::CHAR, span)).into();
                    arguments.push((Scalar::Pointer, self.address_of(marker, None, span)));
                }
                let first = arguments.first().map(|&(_, first)| first);
                let id = self.unit.program.import(native);
                if native.name == "__checked_argument" {
                    self.builder.operators.insert(id);
                }
                self.builder.emit(Op::Native { native: id, arguments, dst }, span);
                // A native hands a pointer on only as its result, or through a pointer to one.
                let is_holder = |it: &Type| it.pointee().and_then(Type::pointee).is_some();
                if dst.is_none_or(|(scalar, _)| scalar != Scalar::Pointer)
                    && !signature.parameters.iter().any(is_holder)
                {
                    self.builder.lend_to_native(self.unit.program);
                }
                return self.adopt_text(native, first, dst.map(|(_, result)| result), span);
            }
            Some((_, Storage::Code(function))) => Callee::Direct(function),
            Some((index, _)) if self.function == Some(index) => {
                Callee::Direct(self.unit.code[&index])
            }
            Some((_, Storage::Link(link))) => Callee::Static(link),
            _ => Callee::Pointer(self.register(callee)),
        };
        let (fixed, extra) = arguments.split_at(if signature.variadic {
            signature.parameters.len()
        } else {
            arguments.len()
        });
        let packed = signature.variadic.then(|| self.pack(extra, fixed.len(), span));
        let change_nothing = LazyCell::new(|| !fixed.iter().any(has_effects));
        let passed = self.right_to_left(fixed, |emitter, position, argument| {
            // Bytes are fetched after all the arguments are evaluated, so none may change them.
            let stays = |object: &Expression| match *object.kind {
                Kind::Local(index) if !emitter.body.locals[index].address_taken => true,
                _ => *change_nothing,
            };
            let may_be_unset = global
                .is_some_and(|it| emitter.unit.unneeded.contains(&(it, position)))
                && argument.source().is_some_and(stays);
            match argument.ty.is_passed_as_bytes() || may_be_unset {
                true => Argument::Bytes(emitter.place(argument)),
                false => Argument::Scalar(emitter.value(argument)),
            }
        });
        // A function that ends with no `return` must not seem to give an earlier number.
        if let Some(place) = result.clone().filter(|_| signature.result.is_wide()) {
            self.builder.emit(Op::Forget { size: self.size(&signature.result), place }, span);
        }
        let [result, packed] = [result, packed]
            .map(|place| place.map(|it| Argument::Scalar(self.address_of(it, None, span))));
        let signature = self.unit.signature(signature, fixed.iter().map(|argument| &argument.ty));
        let arguments = result.into_iter().chain(passed).chain(packed).collect();
        self.builder.emit(Call::op(callee, signature, arguments, dst), span);
    }

    /// `&s.grade` for `scanf` means that member alone, though for `memset` it may mean more.
    fn scanned_member(&mut self, argument: &Expression) -> Option<Parts> {
        let Kind::Address(member) = &*argument.kind else { return None };
        (matches!(*member.kind, Kind::Member(..)) && member.ty.is_scalar())
            .then(|| vec![(Scalar::Pointer, self.bounded_pointer(member, None, argument.span))])
    }

    /// Calls a native that the source does not name.
    pub(super) fn call_native(
        &mut self,
        name: &'static str,
        arguments: Parts,
        dst: Option<(Scalar, Reg)>,
        span: Span,
    ) {
        let native = self.unit.program.import(Native { language: Language::C, name, frees: false });
        self.builder.operators.insert(native);
        self.builder.emit(Op::Native { native, arguments, dst }, span);
    }

    /// Some natives make a block of text, to which no conversion from `void *` will give a type.
    fn adopt_text(
        &mut self,
        native: Native,
        first: Option<Operand>,
        result: Option<Reg>,
        span: Span,
    ) {
        let pointer = match (original(native), first, result) {
            ("strdup" | "strndup", _, Some(result)) => result,
            ("getline" | "getdelim" | "asprintf" | "vasprintf", Some(Operand::Reg(holder)), _) => {
                let (scalar, place) = (Scalar::Pointer, Base::Pointer(holder).into());
                self.builder.compute(span, |dst| Op::Load { scalar, dst, place, raw: false })
            }
            _ => return,
        };
        let ty = self.unit.describe(&Type::CHAR);
        self.builder.emit(Op::Adopt { dst: pointer, pointer, ty }, span);
    }

    /// The order in which gcc evaluates arguments on x86-64.
    fn right_to_left<T>(
        &mut self,
        arguments: &[Expression],
        evaluate: impl Fn(&mut Self, usize, &Expression) -> T,
    ) -> Vec<T> {
        let mut evaluated: Vec<T> = arguments
            .iter()
            .enumerate()
            .rev()
            .map(|(position, it)| evaluate(self, position, it))
            .collect();
        evaluated.reverse();
        evaluated
    }

    /// Pictures show them as a struct, whose members are named by their places in the call.
    fn pack(&mut self, arguments: &[Expression], before: usize, span: Span) -> Place {
        let (mut fields, mut size) = (Vec::new(), 0u32);
        for (position, argument) in (before + 1..).zip(arguments) {
            let name = Some(self.unit.program.intern(&format!("arg{position}")));
            fields.push(ir::Field {
                name,
                ty: self.unit.describe(&argument.ty),
                offset: size,
                bits: None,
            });
            size =
                size.saturating_add(self.size(&argument.ty).next_multiple_of(VARIADIC_SLOT as u32));
        }
        let (align, shape) = (self.types().align(&Type::DOUBLE), ir::Shape::Struct(fields.clone()));
        let ty = self.unit.program.add_type(ir::Type {
            name: ir::Type::EXTRA_ARGUMENTS.into(),
            size,
            align,
            shape,
        });
        let packed = Place::from(Base::Local(self.builder.storage(ty, span)));
        for (argument, field) in arguments.iter().zip(fields).rev() {
            self.store_whole(moved(packed.clone(), field.offset.into()), argument, argument.span);
        }
        packed
    }

    pub(super) fn function_pointer(
        &mut self,
        global: GlobalIndex,
        dst: Option<Reg>,
        span: Span,
    ) -> Operand {
        let function = match self.unit.globals[global].storage {
            Some(Storage::Code(function)) => function,
            Some(Storage::Native(native)) => self.unit.wrapper(native, global),
            Some(Storage::Link(link)) => return self.linked_function(link, dst, span),
            Some(Storage::Static(_)) | None => return Value::i64(0).into(),
        };
        self.compute(dst, span, |dst| Op::Function { scalar: Scalar::Pointer, dst, function })
    }
}

/// The function that a native is another name for.
fn original(native: Native) -> &'static str {
    stackbook_c_headers::find(native.name).map_or(native.name, |entry| entry.original)
}
