//! Bit-fields, as loads and stores of whole bytes with shifts and masks.

use stackbook_ir::{Binary, Op, Operand, Place, Scalar, Value};
use stackbook_source::Span;

use super::Emitter;
use super::places::moved;
use crate::tree::Operation;
use crate::types::BitField;

/// Bytes that hold a bit-field, or a piece of one. They are as few as can be, so that using it
/// touches no unset neighbour and nothing past the end of a packed struct.
struct Window {
    place: Place,
    scalar: Scalar,
    shift: u32,
    width: u32,
    /// How many of the field's bits lie in earlier windows.
    below: u32,
}

fn windows(place: &Place, BitField { shift, width, packed }: BitField) -> Vec<Window> {
    let last = shift + width - 1;
    let (size, scalar) = [(8, Scalar::U8), (16, Scalar::U16), (32, Scalar::U32)]
        .into_iter()
        .find(|(size, _)| packed || shift / size == last / size)
        .unwrap_or((64, Scalar::U64));
    let window = |unit: u32| {
        let (start, end) = (shift.max(unit * size), last.min(unit * size + size - 1));
        let (below, shift, width) = (start - shift, start % size, end + 1 - start);
        let bits = Some((shift as u8, width as u8));
        let place = Place { bits, ..moved(place.clone(), (unit * size / 8).into()) };
        Window { place, scalar, shift, width, below }
    };
    (shift / size..=last / size).map(window).collect()
}

impl Emitter<'_, '_> {
    pub(super) fn load_bits(
        &mut self,
        place: Place,
        bits: BitField,
        scalar: Scalar,
        span: Span,
    ) -> Operand {
        let windows = windows(&place, bits);
        let mut joined = self.load_window(&windows[0], false, span);
        if let [only] = &windows[..] {
            return self.extract(joined, only.shift, only.width, scalar, span);
        }
        joined = self.bitwise(Binary::ShiftRight, joined, windows[0].shift.into(), span);
        for window in &windows[1..] {
            let unit = self.load_window(window, false, span);
            let piece = self.bitwise(Binary::ShiftLeft, unit, window.below.into(), span);
            joined = self.joined(joined, piece, span);
        }
        self.extract(joined, 0, bits.width, scalar, span)
    }

    pub(super) fn store_bits(
        &mut self,
        place: Place,
        bits: BitField,
        src: Operand,
        scalar: Scalar,
        span: Span,
    ) {
        let wide = self.convert_scalar(src, scalar, Scalar::U64, None, span);
        for window in windows(&place, bits) {
            let mask = u64::MAX >> (64 - window.width) << window.shift;
            let old = self.load_window(&window, true, span);
            let kept = self.bitwise(Binary::And, old, !mask, span);
            let shifted = match window.below {
                0 => self.bitwise(Binary::ShiftLeft, wide, window.shift.into(), span),
                below => self.bitwise(Binary::ShiftRight, wide, below.into(), span),
            };
            let field = self.bitwise(Binary::And, shifted, mask, span);
            let merged = self.joined(kept, field, span);
            let src = self.convert_scalar(merged, Scalar::U64, window.scalar, None, span);
            self.builder.emit(Op::Store { scalar: window.scalar, place: window.place, src }, span);
        }
    }

    /// What is left of a value in a field of this width.
    pub(super) fn cut_to_width(
        &mut self,
        value: Operand,
        width: u32,
        scalar: Scalar,
        span: Span,
    ) -> Operand {
        let wide = self.convert_scalar(value, scalar, Scalar::U64, None, span);
        self.extract(wide, 0, width, scalar, span)
    }

    fn load_window(&mut self, window: &Window, raw: bool, span: Span) -> Operand {
        let (scalar, place) = (window.scalar, window.place.clone());
        let unit = self.compute(None, span, |dst| Op::Load { scalar, dst, place, raw });
        self.convert_scalar(unit, scalar, Scalar::U64, None, span)
    }

    /// Moves a field to the top of 64 bits and back down, which also extends its sign.
    fn extract(
        &mut self,
        unit: Operand,
        shift: u32,
        width: u32,
        scalar: Scalar,
        span: Span,
    ) -> Operand {
        let wide = if scalar.is_signed() { Scalar::I64 } else { Scalar::U64 };
        let top = self.bitwise(Binary::ShiftLeft, unit, (64 - shift - width).into(), span);
        let down = Value::i64((64 - width).into()).into();
        let field =
            self.operate(Operation::Binary(Binary::ShiftRight), top, down, wide, None, span);
        self.convert_scalar(field, wide, scalar, None, span)
    }

    fn joined(&mut self, a: Operand, b: Operand, span: Span) -> Operand {
        self.operate(Operation::Binary(Binary::Or), a, b, Scalar::U64, None, span)
    }

    fn bitwise(&mut self, op: Binary, a: Operand, b: u64, span: Span) -> Operand {
        self.operate(Operation::Binary(op), a, Value::plain(b).into(), Scalar::U64, None, span)
    }
}
