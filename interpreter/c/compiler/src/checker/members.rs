//! What stands between the braces of a struct or union, and the integer type of an enum.

use std::sync::Arc;

use stackbook_source::{name_error, syntax_error, type_error};

use super::Checker;
use super::constants::Folding;
use crate::Result;
use crate::syntax::{self, BaseType};
use crate::types::{Definition, Integer, Rank, Record, RecordBuilder, Type};

impl Checker<'_, '_> {
    pub(super) fn lay_out(
        &mut self,
        ty: &Type,
        record: &syntax::Record,
        members: &[syntax::Members],
    ) -> Result<Record> {
        self.attributed(ty.clone(), &record.attributes)?;
        let least_align = self.least_align(&record.attributes)?;
        let mut builder =
            RecordBuilder::new(record.union, record.packing.map(u32::from), least_align);
        for (position, declaration) in members.iter().enumerate() {
            let may_be_open = !record.union
                && position + 1 == members.len()
                && (position > 0 || declaration.declared.len() > 1);
            let is_packed = record.attributes.packed.or(declaration.specifiers.attributes.packed);
            self.add_members(&mut builder, declaration, may_be_open, is_packed.is_some())?;
        }
        let laid_out = builder.finish();
        if laid_out.members.iter().any(|it| it.ty.is_variably_modified()) {
            self.lay_out_at_run_time(ty, &laid_out, record)?;
        }
        Ok(laid_out)
    }

    fn add_members(
        &mut self,
        builder: &mut RecordBuilder,
        members: &syntax::Members,
        may_be_open: bool,
        is_packed: bool,
    ) -> Result<()> {
        if let Some(span) = members.unterminated {
            self.warn(syntax_error("A `;` is missing after this member.", span));
        }
        let base = self.base_type(&members.specifiers)?;
        let shared_align = self.least_align(&members.specifiers.attributes)?;
        let twice =
            |name, span| name_error(format!("There is already a member named `{name}`."), span);
        if members.declared.is_empty() {
            let span = members.specifiers.span;
            if matches!(&members.specifiers.base, BaseType::Record(it) if it.tag.is_none()) {
                let inherited = self.types().record(&base).map_or(0, |it| it.names().count());
                self.sources.allowance.spend_tokens(inherited, span)?;
                let (ty, packed) = (base.aligned(shared_align), is_packed.then_some(shared_align));
                return (builder.add(self.types(), None, ty, None, packed))
                    .map_err(|name| twice(name, span));
            }
            self.warn(type_error("This has no name, so it adds no member.", span));
        }
        for (position, (declarator, width)) in members.declared.iter().enumerate() {
            let span = declarator.span;
            let align = shared_align.max(self.least_align(&declarator.attributes)?);
            let derive =
                |checker: &mut Self| checker.derive(base.clone(), &declarator.derivations, span);
            let ty = self.folding(Folding::ConstVariables, derive)?.aligned(align);
            let ty = self.attributed(ty, &declarator.attributes)?;
            if ty.is_variably_modified() && (self.at_file_scope() || self.in_parameters) {
                let message = "The length of an array in a struct must be a constant.";
                return Err(type_error(message, span));
            }
            if !(ty.is_unsized_array() && may_be_open && position + 1 == members.declared.len()) {
                self.require_complete(&ty, span)?;
            }
            let width = width
                .as_ref()
                .map(|width| self.bit_width(width, &ty, declarator.name.is_some()))
                .transpose()?;
            let name = declarator.name.as_ref().map(|name| name.text.clone());
            let packed = (is_packed || declarator.attributes.packed.is_some()).then_some(align);
            builder.add(self.types(), name, ty, width, packed).map_err(|name| twice(name, span))?;
        }
        Ok(())
    }

    fn bit_width(&mut self, width: &syntax::Expression, ty: &Type, named: bool) -> Result<u32> {
        if ty.is_integer() && ty.is_wide() {
            return Err(super::unsupported::unsupported(
                &format!("a bit-field of `{ty}`"),
                width.span,
            ));
        } else if !ty.is_integer() {
            let message = format!("A bit-field must be an integer, not `{ty}`.");
            return Err(type_error(message, width.span));
        }
        let most = if ty.is_bool() { 1 } else { self.types().width(ty).into() };
        let (least, bits) =
            (named.into(), self.integer_constant(width, "The width of a bit-field")?);
        if !(least..=most).contains(&bits) {
            let message = format!("A bit-field of `{ty}` must be {least} to {most} bits wide.");
            return Err(type_error(message, width.span));
        }
        if let Some(Definition::Enum(constants)) =
            ty.tag().and_then(|it| self.types().definition(it))
        {
            let spare = bits.max(1) - i64::from(self.types().scalar(ty).is_signed());
            if named && constants.iter().any(|(_, it)| !matches!(it >> spare.min(63), 0 | -1)) {
                self.warn(type_error(
                    format!("This is too narrow for some values of `{ty}`."),
                    width.span,
                ));
            }
        }
        Ok(bits as u32)
    }

    pub(super) fn underlying_type(
        &mut self,
        written: &syntax::Enum,
        fixed: Option<Type>,
        constants: &[(Arc<str>, i64)],
        is_unsigned: bool,
    ) -> Result<Integer> {
        let values: Vec<i64> = constants.iter().map(|(_, value)| *value).collect();
        let Some((specifiers, ty)) = written.underlying.as_ref().zip(fixed) else {
            if is_unsigned {
                return Ok(Integer { rank: Rank::LongLong, signed: false });
            }
            return Ok(holding(&values, written.attributes.packed.is_some()));
        };

        let holds_all = |_: &Integer| values.iter().all(|&value| self.wrap(value, &ty) == value);
        ty.as_integer().filter(|_| !ty.is_wide()).filter(holds_all).ok_or_else(|| {
            type_error(format!("`{ty}` cannot hold the constants of this enum."), specifiers.span)
        })
    }
}

/// The integer type that gcc gives an enum with these values.
fn holding(values: &[i64], is_packed: bool) -> Integer {
    let signed = values.iter().any(|&value| value < 0);
    let sizes = [(Rank::Char, 8), (Rank::Short, 16), (Rank::Int, 32)];
    let fits = |width| values.iter().all(|it| matches!(it >> (width - u32::from(signed)), 0 | -1));
    let smallest = sizes.into_iter().skip(if is_packed { 0 } else { 2 }).find(|it| fits(it.1));
    Integer { rank: smallest.map_or(Rank::LongLong, |(rank, _)| rank), signed }
}
