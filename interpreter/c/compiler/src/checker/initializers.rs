//! Initial values. Nested braces, left-out braces and designators all become one flat list.

use stackbook_source::{Diagnostic, Span, type_error};

use super::Checker;
use super::conversions::Purpose;
use crate::Result;
use crate::limits::MAX_OBJECT_SIZE;
use crate::syntax::{self, Designator, ExpressionKind};
use crate::tree::{Expression, Fill, InitialValue, Initializer, Kind};
use crate::types::{BitField, Length, Type};

type Items = [(Vec<Designator>, syntax::Initializer)];

/// The object being initialised, or a part of it.
#[derive(Clone)]
struct Target {
    ty: Type,
    offset: u64,
    bits: Option<BitField>,
}

/// An array or struct that is being filled, and which of its parts comes next.
struct Level {
    target: Target,
    next: u64,
}

/// The elements that `[first ... last]` names, in the array of the level at `depth`.
struct Range {
    depth: usize,
    stride: u64,
    count: u64,
}

impl Checker<'_, '_> {
    /// Also gives the type, since an initial value tells the length of an array declared with `[]`.
    pub(super) fn initializer(
        &mut self,
        ty: &Type,
        written: &syntax::Initializer,
    ) -> Result<(Type, Initializer)> {
        let span = written.span();
        if ty.is_variable_array() {
            return Err(type_error("A variable-length array cannot have an initial value.", span)
                .help("Write `= {}` for zeros, or give it a constant length with `#define`."));
        }
        if !ty.is_unsized_array() {
            self.require_complete(ty, span)?;
        }
        let mut value = Initializer::default();
        let outer = std::mem::take(&mut self.chosen);
        let length =
            self.fill(Target { ty: ty.clone(), offset: 0, bits: None }, written, &mut value);
        self.chosen = outer;
        let length = length?;
        let ty = match ty.element() {
            Some(element) if ty.is_unsized_array() => {
                element.clone().array(Length::Known(length)).aligned(ty.least_align)
            }
            _ => ty.clone(),
        };
        self.require_within_limits(&ty, span)?;
        let end = value.parts.iter().try_fold(0, |end, part: &InitialValue| {
            (part.offset == end && part.bits.is_none())
                .then_some(end + self.types().size(&part.value.ty)?)
        });
        value.covers_all = end == self.types().size(&ty);
        Ok((ty, value))
    }

    /// The size of a static struct whose initial value gives its flexible array some elements.
    pub(super) fn extent(&self, ty: &Type, value: &Initializer, span: Span) -> Result<Option<u64>> {
        let size = |ty| self.types().size(ty).unwrap_or(0);
        let stored = value.parts.iter().filter(|it| it.bits.is_none());
        let repeated = value.fills.iter().filter_map(|(_, fill)| match fill {
            Fill::Repeat { offset, stride, count, .. } => Some(offset + stride * count),
            Fill::Clear { .. } => None,
        });
        let end = stored.map(|part| part.offset + size(&part.value.ty)).chain(repeated).max();
        let extent = end.filter(|&end| end > size(ty));
        let bytes = Type::CHAR.array(Length::Known(extent.unwrap_or(0)));
        self.require_within_limits(&bytes, span).map(|()| extent)
    }

    /// Returns how many elements the value gives, if the target is an array.
    fn fill(
        &mut self,
        target: Target,
        written: &syntax::Initializer,
        out: &mut Initializer,
    ) -> Result<u64> {
        let is_aggregate =
            target.ty.is_array() || (target.ty.is_record() && !target.ty.is_complex());
        match written {
            syntax::Initializer::Expression(value) => {
                if let ExpressionKind::CompoundLiteral(_, list) = &*value.kind
                    && target.ty.is_array()
                    && self.context.in_static_value
                {
                    return self.fill(target, list, out);
                }
                let value = self.expression(value)?;
                self.store(target, value, out)
            }
            syntax::Initializer::List(items, span) => match &items[..] {
                [] => Ok(0),
                [(designators, only)]
                    if designators.is_empty()
                        && (!is_aggregate || is_string_for(&target.ty, only)) =>
                {
                    if let syntax::Initializer::List(_, span) = only {
                        self.warn(type_error("One value needs no braces around it.", *span));
                    }
                    self.fill(target, only, out)
                }
                _ if is_aggregate => self.fill_aggregate(target, items, out),
                [(designators, first), (_, second), ..] if designators.is_empty() => {
                    self.warn(ignored(&target.ty, second.span()));
                    self.fill(target, first, out)
                }
                _ => {
                    Err(type_error(format!("`{}` holds one value, not a list.", target.ty), *span))
                }
            },
        }
    }

    fn fill_aggregate(
        &mut self,
        whole: Target,
        items: &Items,
        out: &mut Initializer,
    ) -> Result<u64> {
        let mut levels = vec![Level { target: whole, next: 0 }];
        let (mut length, mut may_overwrite, mut has_warned) = (0, false, false);
        'items: for (designators, item) in items {
            let (span, mut ranges) = (item.span(), Vec::new());
            if !designators.is_empty() {
                levels.truncate(1);
                ranges = self.designate(&mut levels, designators, span)?;
                may_overwrite = true;
            }
            while levels.len() > 1 && self.current(&levels, span).is_err() {
                levels.pop();
                self.advance(&mut levels);
            }
            if levels.len() == 1 && self.is_full(&levels[0]) {
                if !std::mem::replace(&mut has_warned, true) {
                    self.warn(ignored(&levels[0].target.ty, span));
                }
                continue;
            }
            let mut target = self.current(&levels, span)?;
            let value = match item {
                syntax::Initializer::Expression(value) => Some(self.expression(value)?),
                syntax::Initializer::List(..) => None,
            };
            while value.as_ref().is_some_and(|value| !takes_whole(&target.ty, value)) {
                let level = Level { target, next: 0 };
                if self.is_full(&level) {
                    self.warn(ignored(&level.target.ty, span));
                    self.advance(&mut levels);
                    continue 'items;
                }
                levels.push(level);
                target = self.current(&levels, span)?;
            }
            if !ranges.is_empty() && target.bits.is_some() {
                return Err(super::unsupported::unsupported(
                    "a value for a bit-field in a range of elements",
                    span,
                ));
            }
            target.offset = in_first_element(target.offset, &ranges);
            let (offset, size) = (target.offset, self.types().size(&target.ty).unwrap_or(0));
            self.choose(&levels, &ranges, out, span)?;
            let leaves_gaps = value.is_none() || target.ty.is_array();
            if may_overwrite && leaves_gaps && target.bits.is_none() {
                out.fills.push((out.parts.len(), Fill::Clear { offset, size }));
            }
            let (first_part, tag) = (out.parts.len(), target.ty.tag().map(|it| it.id));
            match value {
                Some(value) => self.store(target, value, out)?,
                None => self.fill(target, item, out)?,
            };
            // gcc works a range's list out once, as a whole, unless it is constant.
            if let Some(tag) = tag.filter(|_| !ranges.is_empty() && !self.context.in_static_value)
                && !out.parts[first_part..].iter().all(|it| self.is_constant(&it.value))
            {
                self.chosen.insert((offset, tag), None);
            }
            self.repeat_over(&ranges, offset, size, out, span)?;
            self.repeat_choices(&ranges, offset, size, span)?;
            length = length.max(levels[0].next + 1);
            self.advance(&mut levels);
        }
        Ok(length)
    }

    /// As in gcc, a value for one part drops a value for the whole, or for a union's other member.
    fn choose(
        &mut self,
        levels: &[Level],
        ranges: &[Range],
        out: &mut Initializer,
        span: Span,
    ) -> Result<()> {
        for (depth, Level { target, next }) in levels.iter().enumerate() {
            let record = self.types().record(&target.ty);
            let record = record.filter(|it| it.union || !self.context.in_static_value);
            let Some((tag, record)) = target.ty.tag().zip(record) else { continue };
            let (member, size) = (Some(if record.union { *next } else { 0 }), record.size);
            let outer = &ranges[..ranges.partition_point(|it| it.depth < depth)];
            for offset in
                self.in_each_element(in_first_element(target.offset, outer), outer, span)?
            {
                if self.chosen.insert((offset, tag.id), member).is_some_and(|it| it != member) {
                    out.fills.push((out.parts.len(), Fill::Clear { offset, size }));
                }
            }
        }
        Ok(())
    }

    /// What was chosen within the part at `offset` holds for its copies too.
    fn repeat_choices(
        &mut self,
        ranges: &[Range],
        offset: u64,
        size: u64,
        span: Span,
    ) -> Result<()> {
        if ranges.is_empty() {
            return Ok(());
        }
        let within = self.chosen.range((offset, 0)..(offset + size, 0));
        for ((first, tag), member) in within.map(|(&key, &it)| (key, it)).collect::<Vec<_>>() {
            let copies = self.in_each_element(first, ranges, span)?;
            self.chosen.extend(copies.into_iter().map(|offset| ((offset, tag), member)));
        }
        Ok(())
    }

    fn in_each_element(&mut self, first: u64, ranges: &[Range], span: Span) -> Result<Vec<u64>> {
        let mut offsets = vec![first];
        for &Range { stride, count, .. } in ranges {
            self.sources
                .allowance
                .spend_tokens(offsets.len().saturating_mul(count as usize), span)?;
            offsets =
                offsets.iter().flat_map(|at| (0..count).map(move |it| at + it * stride)).collect();
        }
        Ok(offsets)
    }

    /// Copies the part at `offset` to every other element of the ranges that it lies in.
    fn repeat_over(
        &mut self,
        ranges: &[Range],
        offset: u64,
        mut size: u64,
        out: &mut Initializer,
        span: Span,
    ) -> Result<()> {
        let mut pieces = vec![offset];
        for &Range { stride, count, .. } in ranges.iter().rev() {
            let copies = if stride == size { 1 } else { count as usize };
            self.sources.allowance.spend_tokens(pieces.len().saturating_mul(copies), span)?;
            let after = out.parts.len();
            out.fills.extend(
                pieces.iter().map(|&offset| (after, Fill::Repeat { offset, size, stride, count })),
            );
            if stride == size {
                size *= count;
            } else {
                pieces = pieces
                    .iter()
                    .flat_map(|first| (0..count).map(move |it| first + it * stride))
                    .collect();
            }
        }
        Ok(())
    }

    /// Moves to the part that `.a[2].b` names, in the last element of any range.
    fn designate(
        &mut self,
        levels: &mut Vec<Level>,
        designators: &[Designator],
        span: Span,
    ) -> Result<Vec<Range>> {
        let (mut rest, mut ranges) = (designators, Vec::new());
        while let Some((designator, after)) = rest.split_first() {
            let innermost = levels.len() - 1;
            let ty = &levels[innermost].target.ty;
            let (next, is_anonymous) = match designator {
                Designator::Index(index) if ty.is_array() => {
                    (self.integer_constant(index, "This index")? as u64, false)
                }
                Designator::Range(first, last) if ty.is_array() => {
                    let low = self.integer_constant(first, "This index")? as u64;
                    let high = self.integer_constant(last, "This index")? as u64;

                    let empty = || type_error("This range ends before it starts.", last.span);
                    let count = high.checked_sub(low).ok_or_else(empty)?.min(MAX_OBJECT_SIZE) + 1;
                    let stride = ty.element().and_then(|it| self.types().size(it)).unwrap_or(0);
                    ranges.push(Range { depth: innermost, stride, count });
                    (high, false)
                }
                Designator::Index(index) | Designator::Range(index, _) => {
                    return Err(type_error(format!("`{ty}` is not an array."), index.span));
                }
                Designator::Member(name) => {
                    let position = self.member_position(ty, name)?;
                    let record = self.types().record(ty);
                    (position as u64, record.is_some_and(|it| it.members[position].name.is_none()))
                }
            };
            levels[innermost].next = next;
            let target = self.current(levels, span)?;
            if !is_anonymous {
                rest = after;
            }
            if !rest.is_empty() {
                levels.push(Level { target, next: 0 });
            }
        }
        Ok(ranges)
    }

    /// The part that the next value goes to.
    fn current(&self, levels: &[Level], span: Span) -> Result<Target> {
        let Level { target: Target { ty, offset, .. }, next } = &levels[levels.len() - 1];
        let can_grow = self.context.in_static_value && levels.len() == 1 && *offset == 0;
        let part = match (ty.element(), self.types().record(ty)) {
            (Some(element), _) if *next < ty.known_length().unwrap_or(MAX_OBJECT_SIZE) => {
                let offset = offset + next * self.types().size(element).unwrap_or(0);
                Some(Target { ty: element.clone(), offset, bits: None })
            }
            (_, Some(record)) => (record.members.get(*next as usize))
                .filter(|member| !member.ty.is_unsized_array() || can_grow)
                .map(|it| Target { ty: it.ty.clone(), offset: offset + it.offset, bits: it.bits }),
            _ => None,
        };
        part.ok_or_else(|| no_room(ty, span))
    }

    fn is_full(&self, Level { target, next }: &Level) -> bool {
        let members = self.types().record(&target.ty).map(|record| record.members.len() as u64);
        members.or(target.ty.known_length()).is_some_and(|count| *next >= count)
    }

    fn advance(&self, levels: &mut [Level]) {
        if let Some(level) = levels.last_mut() {
            let union = self.types().record(&level.target.ty).filter(|record| record.union);
            level.next = union.map_or(level.next + 1, |union| union.members.len() as u64);
        }
    }

    fn store(
        &mut self,
        target: Target,
        mut value: Expression,
        out: &mut Initializer,
    ) -> Result<u64> {
        let Target { ty, offset, bits } = target;
        let Some(element) = ty.element() else {
            let value = self.used(value)?;
            let value = self.convert_as_if_assigned(value, &ty, Purpose::Store)?;
            self.suspect_bit_field(&value, bits);
            // gcc takes a static value apart.
            if let Some(tag) = ty.tag().filter(|_| !self.context.in_static_value) {
                self.chosen.insert((offset, tag.id), None);
            }
            out.parts.push(InitialValue { offset, bits, value });
            return Ok(1);
        };
        let fits = value
            .ty
            .element()
            .is_some_and(|it| element.is_integer() && self.differ_only_in_sign(it, element));
        let (Kind::String(bytes), true) = (&mut *value.kind, fits) else {
            return Err(type_error(
                format!("The initial value of `{ty}` must be a list in braces."),
                value.span,
            ));
        };
        let needed = value.ty.known_length().unwrap_or(1);
        let length = ty.known_length().map_or(needed, |room| room.min(needed));
        if length + 1 < needed {
            let warning =
                type_error(format!("This string is cut short to fit `{ty}`."), value.span);
            let mut warning =
                warning.help(format!("With its terminator, it needs {needed} elements."));
            warning.help.extend(
                stackbook_source::wide_text_advice(&String::from_utf8_lossy(bytes))
                    .map(String::from),
            );
            self.warn(warning);
        }
        bytes.truncate(bytes.len() / needed as usize * length as usize);
        value.ty = element.unqualified().array(Length::Known(length));
        out.parts.push(InitialValue { offset, bits, value });
        Ok(length)
    }
}

/// Moves an offset from the last element of each range to the first.
fn in_first_element(offset: u64, ranges: &[Range]) -> u64 {
    offset - ranges.iter().map(|it| it.stride * (it.count - 1)).sum::<u64>()
}

fn ignored(ty: &Type, span: Span) -> Diagnostic {
    type_error(format!("`{ty}` has no room for this value, so it is ignored."), span)
}

fn no_room(ty: &Type, span: Span) -> Diagnostic {
    type_error(format!("`{ty}` has no room for this value."), span)
}

/// `char text[] = {"abc"}` means what it would without the braces.
fn is_string_for(ty: &Type, item: &syntax::Initializer) -> bool {
    let is_string = matches!(item, syntax::Initializer::Expression(it) if matches!(*it.kind, ExpressionKind::String(_)));
    is_string && ty.element().is_some_and(Type::is_integer)
}

/// Whether a value is for all of a target, and not for its first part with the braces left out.
fn takes_whole(ty: &Type, value: &Expression) -> bool {
    match ty.element() {
        Some(element) => element.is_integer() && matches!(*value.kind, Kind::String(_)),
        None => !ty.is_record() || ty.is_complex() || ty.matches(&value.ty),
    }
}
