//! Built-in functions written in Rust. They reach memory only through checked accesses, exactly as
//! the program's own instructions do.

use stackbook_ir::{Native, Op, Program, Scalar, Type, TypeId, Value};
use stackbook_source::{Diagnostic, ErrorKind, Language, quoted};

use crate::faults::Interruption;
use crate::memory::Access;
use crate::{BlockKind, Machine, Stop, Stream};

/// Finds a C library's function by its name.
pub type Library = fn(&str) -> Option<&'static NativeFunction>;

/// The code behind a [`Native`].
pub struct NativeFunction {
    pub name: &'static str,
    /// A native that stops for input or the clock runs again from its start, so it must print,
    /// consume and allocate nothing until it has all it needs.
    pub run: fn(&mut NativeCall<'_>) -> Result<Value, Stop>,
    pub nature: Nature,
}

/// What compiled code may take for granted about a native.
#[derive(Clone, Copy)]
pub enum Nature {
    Unknown,
    /// It changes nothing, and does the same again for the same arguments and memory.
    Reading,
    /// It only gives this function of its `int`.
    OfCharacter(fn(i64) -> i64),
    /// These three only give the result that they name, where it is a number that fits.
    IntegerMagnitude,
    RealMagnitude,
    SquareRoot,
    /// Given a value with this tag, it only gives that back.
    Expecting(stackbook_ir::Tag),
    /// Given `true` first, it only gives `()`.
    Asserting,
}

impl NativeFunction {
    pub const fn new(
        name: &'static str,
        run: fn(&mut NativeCall<'_>) -> Result<Value, Stop>,
    ) -> NativeFunction {
        NativeFunction { name, run, nature: Nature::Unknown }
    }

    #[must_use]
    pub const fn of(self, nature: Nature) -> NativeFunction {
        NativeFunction { nature, ..self }
    }
}

impl Machine {
    /// The library's function that the user's code called, if one is running.
    pub(crate) fn library_function<'p>(&self, program: &'p Program) -> Option<&'p str> {
        let functions = self.frames(program).map(|it| program.function(it.function));
        match (functions.take_while(|function| function.built_in).last(), program.op(self.pc())) {
            (Some(outermost), _) => Some(&outermost.name),
            (None, &Op::Native { native, .. }) => Some(program.native(native).name),
            _ => None,
        }
    }

    /// Finds the code of every native that the program names.
    pub(crate) fn link_natives(&mut self, program: &Program) {
        const MISSING: NativeFunction = NativeFunction::new("", |_| {
            Err(Diagnostic::new(ErrorKind::Unsupported, "This function has no code.").into())
        });
        let find = |native: &Native| match native.language {
            Language::Mini => crate::mini::native(native.name),
            Language::C => (self.library)(native.name),
        };
        self.natives = program.natives().map(|native| find(native).unwrap_or(&MISSING)).collect();
    }
}

/// A native's view of the machine. To fault, it returns a [`Diagnostic`] converted with `into`, and
/// the machine adds the place.
pub struct NativeCall<'a> {
    pub program: &'a Program,
    pub arguments: &'a [(Scalar, Value)],
    pub(crate) machine: &'a mut Machine,
}

/// Arguments. One that was not passed reads as zero.
impl<'a> NativeCall<'a> {
    /// The type of the argument for a `...` that a pointer is at, if that is where it is.
    #[inline]
    pub fn extra_argument_at(&self, pointer: Value) -> Option<&'a Type> {
        let (_, block) = self.machine.memory.owner(pointer).filter(|it| it.1.live)?;
        let packed =
            Some(self.program.ty(block.ty)).filter(|it| it.name == Type::EXTRA_ARGUMENTS)?;
        let offset = (pointer.bits as u32).wrapping_sub(block.start);
        // Each takes at least eight bytes.
        let mut possible = packed.fields().iter().take(offset as usize / 8 + 1);
        let field = possible.rfind(|it| it.offset <= offset).filter(|it| it.offset == offset)?;
        Some(self.program.ty(field.ty))
    }

    #[inline]
    pub fn value(&self, index: usize) -> Value {
        self.arguments.get(index).map_or(Value::plain(0), |&(_, value)| value)
    }

    /// An integer argument, extended as its type says.
    #[inline]
    pub fn int(&self, index: usize) -> i64 {
        self.arguments.get(index).map_or(0, |&(scalar, value)| scalar.extend(value.bits))
    }

    #[inline]
    pub fn float(&self, index: usize) -> f64 {
        match self.arguments.get(index) {
            Some((Scalar::F32, value)) => f64::from(f32::from_bits(value.bits as u32)),
            _ => f64::from_bits(self.value(index).bits),
        }
    }

    #[inline]
    pub fn pointer_size(&self) -> u32 {
        self.program.layout.pointer_size
    }

    /// The name that the program called it by.
    pub fn name(&self) -> &'static str {
        match *self.program.op(self.machine.pc()) {
            Op::Native { native, .. } => self.program.native(native).name,
            _ => "",
        }
    }

    /// In backticks, the library's function that the user's code called.
    pub fn subject(&self) -> String {
        quoted(self.machine.library_function(self.program).unwrap_or_default())
    }

    pub fn is_result_used(&self) -> bool {
        matches!(self.program.op(self.machine.pc()), Op::Native { dst: Some(_), .. })
    }

    /// Warns, once for each call site.
    pub fn warn(&mut self, warning: Diagnostic) {
        self.machine.warn(self.program, warning);
    }
}

/// Memory, through statically typed pointers.
impl NativeCall<'_> {
    #[inline]
    pub fn load(&mut self, pointer: Value, scalar: Scalar) -> Result<Value, Stop> {
        let size = scalar.size(self.pointer_size());
        let address = self.machine.check(self.program, pointer, size.into(), Access::Read)?;
        self.machine.load_set(self.program, address, size, pointer.block())
    }

    #[inline(always)]
    pub fn store(&mut self, pointer: Value, scalar: Scalar, value: Value) -> Result<(), Stop> {
        let size = scalar.size(self.pointer_size());
        let address = self.machine.check(self.program, pointer, size.into(), Access::Write)?;
        self.machine.memory.write(address, size, value);
        Ok(())
    }

    /// Bytes that must all be set.
    pub fn bytes(&mut self, pointer: Value, size: u64) -> Result<&[u8], Stop> {
        if size == 0 {
            return Ok(&[]);
        }
        let address = self.machine.check(self.program, pointer, size, Access::Read)?;
        self.machine.require_set(self.program, address, size as u32, pointer.block())?;
        Ok(self.machine.memory.bytes(address, size as u32).0)
    }

    /// The data and state bytes of memory that need not be set.
    pub fn require_readable(&mut self, pointer: Value, size: u64) -> Result<(&[u8], &[u8]), Stop> {
        let address = self.machine.check(self.program, pointer, size, Access::Read)?;
        Ok(self.machine.memory.bytes(address, size as u32))
    }

    /// Checks a string and gives its length, looking at no more than `limit` bytes. Then
    /// [`NativeCall::peek`] can borrow it beside others.
    pub fn string_length(&mut self, pointer: Value, limit: u64) -> Result<usize, Stop> {
        self.machine.string_length(self.program, pointer, limit)
    }

    /// Checks that a string of `size` bytes, about to be written, stays in its row if it is in a
    /// matrix of `char`. Other writes may run from row to row.
    #[inline]
    pub fn require_row_for_writing(&mut self, pointer: Value, size: u64) -> Result<(), Stop> {
        self.machine.require_row(self.program, pointer, size, Access::Write)
    }

    /// Likewise for a string of which `size` bytes were read.
    #[inline]
    pub fn require_row_for_reading(&mut self, pointer: Value, size: u64) -> Result<(), Stop> {
        self.machine.require_row(self.program, pointer, size, Access::Read)
    }

    /// A string without its terminator.
    #[inline]
    pub fn string(&mut self, pointer: Value) -> Result<&[u8], Stop> {
        let length = self.string_length(pointer, u64::MAX)?;
        Ok(self.peek(pointer, length))
    }

    /// Bytes that an earlier call has checked.
    #[inline]
    pub fn peek(&self, pointer: Value, size: usize) -> &[u8] {
        self.machine.memory.bytes(pointer.bits as u32, size as u32).0
    }

    /// The data and state bytes from `pointer` to the end of its object, for a function that
    /// stops early, like `strcmp`. It never faults: on running out of bytes, or meeting a state
    /// byte of 0, `load` that byte to raise the fault.
    #[inline(always)]
    pub fn rest_of_object(&self, pointer: Value) -> (&[u8], &[u8]) {
        let room = self.machine.memory.blocks.room(pointer, Access::Read);
        self.machine.memory.bytes(pointer.bits as u32, room)
    }

    pub fn write_bytes(&mut self, pointer: Value, bytes: &[u8]) -> Result<(), Stop> {
        if !bytes.is_empty() {
            let address =
                self.machine.check(self.program, pointer, bytes.len() as u64, Access::Write)?;
            self.machine.memory.write_bytes(address, bytes);
        }
        Ok(())
    }

    /// Copies bytes with their state, set or not. The ranges may overlap.
    #[inline(always)]
    pub fn copy(&mut self, to: Value, from: Value, size: u64) -> Result<(), Stop> {
        if size > 0 {
            let from = self.machine.check(self.program, from, size, Access::Read)?;
            let to = self.machine.check(self.program, to, size, Access::Write)?;
            self.machine.memory.copy(to, from, size as u32);
        }
        Ok(())
    }

    pub fn fill(&mut self, pointer: Value, byte: u8, size: u64) -> Result<(), Stop> {
        if size > 0 {
            let address = self.machine.check(self.program, pointer, size, Access::Write)?;
            self.machine.memory.fill(address, size as u32, byte);
        }
        Ok(())
    }

    /// An uninitialised block that only `free` releases, or `NULL` if there is no room.
    pub fn malloc(&mut self, size: u64) -> Value {
        let block = self.machine.allocate(self.program, BlockKind::Malloc, TypeId::UNKNOWN, size);
        block.unwrap_or(Value::plain(0))
    }

    /// As [`NativeCall::allocate`], at a multiple of `alignment`, which is a power of two.
    pub fn allocate_aligned(
        &mut self,
        kind: BlockKind,
        size: u64,
        alignment: u64,
    ) -> Option<Value> {
        let fits = size.saturating_add(alignment) <= self.machine.settings.heap_limit.into();
        fits.then(|| self.machine.memory.align_next(size as u32, alignment as u32))??;
        self.allocate(kind, size)
    }

    /// `NULL` if there is no room.
    pub fn realloc(&mut self, pointer: Value, size: u64) -> Result<Value, Stop> {
        self.machine.reallocate(self.program, pointer, size)
    }

    /// Frees a `malloc` block. `NULL` is ignored.
    pub fn free(&mut self, pointer: Value) -> Result<(), Stop> {
        if pointer.bits == 0 {
            return Ok(());
        }
        self.machine.free(self.program, pointer, BlockKind::Malloc)
    }
}

/// The world outside.
impl NativeCall<'_> {
    pub fn print(&mut self, stream: Stream, bytes: &[u8]) {
        self.machine.print(stream, bytes);
    }

    /// Prints bytes that an earlier call has checked, with no copy of them in between.
    pub fn print_memory(&mut self, stream: Stream, pointer: Value, size: usize) {
        self.machine.print_memory(stream, pointer.bits as u32, size as u32);
    }

    /// Standard input that has arrived and is not consumed. It may stop in the middle of a word.
    pub fn input(&self) -> &[u8] {
        self.machine.io.input.unread()
    }

    /// Asks for more input: `Ok` means that there will be none, and an `Err` must be passed on.
    pub fn more_input(&self) -> Result<(), Stop> {
        if self.machine.io.input.ended { Ok(()) } else { Err(Interruption::NeedsInput.into()) }
    }

    pub fn consume_input(&mut self, count: usize) {
        self.machine.io.input.consume(count);
    }

    /// Whether the input has been consumed up to the middle of a line.
    pub fn is_within_line(&self) -> bool {
        self.machine.io.input.is_within_line()
    }

    /// Makes [`NativeCall::is_after_scan`] true until more input is consumed.
    pub fn note_scan(&mut self) {
        self.machine.io.input.is_after_scan = true;
    }

    pub fn is_after_scan(&self) -> bool {
        self.machine.io.input.is_after_scan && self.is_within_line()
    }

    /// Puts a byte back in front of the input.
    pub fn unread(&mut self, byte: u8) {
        self.machine.io.input.put_back(byte);
    }

    /// The time since 1970. An `Err` must be passed on.
    pub fn clock(&mut self) -> Result<std::time::Duration, Stop> {
        self.machine.io.clock.take().ok_or_else(|| Interruption::NeedsClock.into())
    }

    /// Draws memory once this call has finished.
    pub fn show(&mut self) {
        self.machine.io.show = true;
        self.machine.shown = self.arguments.iter().map(|&(_, value)| value).collect();
        self.machine.deadline = 0;
    }

    /// Has the host wait once this call has finished.
    pub fn sleep(&mut self, time: std::time::Duration) {
        self.machine.io.sleep = self.machine.io.sleep.saturating_add(time);
        self.machine.deadline = 0;
    }

    /// Return this as an error to end the program.
    pub fn exit(&self, status: i32) -> Stop {
        Interruption::Exit(status).into()
    }

    /// Counts work on this many bytes against the fuel, so that long calls in a loop can be
    /// interrupted. Memory accesses and printing count by themselves.
    #[inline]
    pub fn charge(&mut self, bytes: u64) {
        self.machine.charge_bytes(bytes);
    }
}
