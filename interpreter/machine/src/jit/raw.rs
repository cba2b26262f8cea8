//! The only `unsafe` code in the machine: owning compiled code, calling it, and being called by it.
//!
//! Compiled code reaches the machine's vectors through the addresses in the [`Context`]. That is
//! sound because of four invariants.
//!
//! 1. The context is refreshed after anything that can move a vector, and [`super::lower`] then
//!    forgets the addresses that it had loaded. Static data moves only between runs, which frees
//!    all code, and the stack only for a new frame or a pushed array.
//! 2. A frame's slots lie within its extent. [`Shared::enter`] checks that the first frame is mapped,
//!    and a compiled call checks each further one.
//! 3. The open bytes of a live block are mapped, and so are the statics that are loaded. Only a corrupt
//!    FP could make a block elsewhere, and no compiled code runs once a frame may have been
//!    overwritten. So are a blank's bytes, and its entry is in the table.
//! 4. Code is replaced and freed only while none is running, since only the helpers run then, and
//!    they reach none. A region calls another through its [`Entry`], which lasts as long as it does.
#![allow(unsafe_code)]

use std::mem::offset_of;
use std::ops::{Deref, DerefMut};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::ptr::{self, NonNull};

use stackbook_codegen::Function;
use stackbook_ir::Program;

use self::host::{Code, Compiler};
use super::context::{Context, Exit, Reason, host_address};
use super::helpers::{FAILED, Helper, Power};
use crate::{Machine, Stop};

/// A region takes FP, the fuel and the room on the host's stack. A helper takes the context's owner,
/// a `pc` above an FP, and an operand.
type Signature = extern "C" fn(i64, i64, i64) -> i64;

/// A context at an address that does not change.
pub(super) struct Shared(NonNull<Running>);

#[repr(C)]
struct Running {
    context: Context,
    /// Valid during [`Shared::enter`].
    machine: *mut Machine,
    program: *const Program,
}

impl Default for Shared {
    fn default() -> Shared {
        let (machine, program) = (ptr::null_mut(), ptr::null());
        let running = Box::new(Running { context: Context::default(), machine, program });
        Shared(NonNull::from(Box::leak(running)))
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        // SAFETY: it came from a box, and is owned.
        drop(unsafe { Box::from_raw(self.0.as_ptr()) });
    }
}

impl Deref for Shared {
    type Target = Context;

    fn deref(&self) -> &Context {
        // SAFETY: only `enter` lets others at it, and that borrows it mutably.
        unsafe { &self.0.as_ref().context }
    }
}

impl DerefMut for Shared {
    fn deref_mut(&mut self) -> &mut Context {
        // SAFETY: as for `deref`.
        unsafe { &mut self.0.as_mut().context }
    }
}

impl Shared {
    pub fn address(&self) -> i64 {
        host_address(self.0.as_ptr())
    }

    /// Runs the region for the machine's `pc`, which was lowered for this context and program.
    pub fn enter(
        &mut self,
        entry: &Entry,
        machine: &mut Machine,
        program: &Program,
    ) -> Result<Exit, Stop> {
        if entry.region.is_none() || !self.holds_frame(machine, program) {
            return Ok(Exit { reason: Reason::Routine, region: 0 });
        }
        let (pc, fp, fuel) =
            (machine.registers.pc, machine.registers.fp, self.prepare(machine, program));
        // SAFETY: the address is that of a live function with this signature, and the invariants hold.
        let result = unsafe {
            let running = self.0.as_mut();
            (running.machine, running.program) = (&raw mut *machine, program);
            let code = ptr::with_exposed_provenance::<()>(entry.address as usize);
            std::mem::transmute::<*const (), Signature>(code)(fp.into(), fuel, host::STACK_BYTES)
        };
        adopt_links(self, machine);
        if let Some(panic) = self.panic.take() {
            resume_unwind(panic);
        }
        if result >= 0 {
            (machine.registers.pc, machine.registers.fp) = (pc, fp);
        }
        let exit = self.conclude(machine, program, result);
        self.stop.take().map_or(Ok(exit), Err)
    }
}

#[inline]
fn adopt_links(context: &mut Context, machine: &mut Machine) {
    let count = context.links(machine);
    // SAFETY: compiled code writes a whole link, within the capacity, before it counts it.
    unsafe { machine.links.set_len(count) };
    context.last_link = context.next_link;
}

pub(super) fn address_of_helper<H: Helper>() -> i64 {
    host_address(help::<H> as Signature as *const ())
}

extern "C" fn help<H: Helper>(running: i64, site: i64, operand: i64) -> i64 {
    // SAFETY: only compiled code calls this, during `enter`, and passes the address of `Running`.
    let (context, machine, program) = unsafe {
        let running = &mut *ptr::with_exposed_provenance_mut::<Running>(running as usize);
        (&mut running.context, &mut *running.machine, &*running.program)
    };
    (machine.registers.pc, machine.registers.fp) = ((site >> 32) as u32, site as u32);
    if H::WALKS_FRAMES && context.next_link != context.last_link {
        adopt_links(context, machine);
    }
    // A panic cannot unwind through compiled code, so it is carried past it.
    let result = catch_unwind(AssertUnwindSafe(|| H::run(context, machine, program, operand)));
    match H::POWER {
        Power::None => {}
        Power::Table | Power::Pointers => context.refresh_heap(machine),
        Power::Any => context.refresh(machine),
    }
    result.unwrap_or_else(|panic| {
        context.panic = Some(panic);
        FAILED
    })
}

/// The addresses of two functions of the host's bytes, whose arguments are those of `memmove` and
/// `memset`.
pub(super) fn addresses_of_move_and_fill() -> [i64; 2] {
    extern "C" fn move_bytes(to: i64, from: i64, count: i64) -> i64 {
        let [to, from] = [to, from].map(|it| ptr::with_exposed_provenance_mut::<u8>(it as usize));
        // SAFETY: compiled code passes only bytes that it could load and store itself.
        unsafe { ptr::copy(from, to, count as usize) };
        0
    }

    extern "C" fn fill_bytes(to: i64, byte: i64, count: i64) -> i64 {
        let to = ptr::with_exposed_provenance_mut::<u8>(to as usize);
        // SAFETY: as above.
        unsafe { to.write_bytes(byte as u8, count as usize) };
        0
    }

    [move_bytes as Signature, fill_bytes].map(|it| host_address(it as *const ()))
}

/// The way into the region that starts at some instruction.
pub(super) struct Entry {
    address: i64,
    /// More than there is room for, while there is no region.
    frame_bytes: i64,
    region: Option<Box<Region>>,
}

pub(super) struct Region {
    _code: Code,
    /// How many regions had been compiled before it.
    pub generation: u32,
    /// How often it has given up for a reason that compiling it again might change.
    pub failures: std::cell::Cell<u32>,
}

impl Default for Entry {
    fn default() -> Entry {
        Entry { address: 0, frame_bytes: host::STACK_BYTES + 1, region: None }
    }
}

impl Entry {
    pub const ADDRESS: usize = offset_of!(Entry, address);
    pub const FRAME_BYTES: usize = offset_of!(Entry, frame_bytes);

    pub fn region(&self) -> Option<&Region> {
        self.region.as_deref()
    }
}

/// It starts its compiler when that is first needed.
#[derive(Default)]
pub(super) struct Backend(Option<Compiler>);

impl Backend {
    /// The error says why the host will not run it.
    pub fn compile(&mut self, function: &Function, generation: u32) -> Result<Entry, String> {
        self.0 = self.0.take().or_else(Compiler::new);
        let compiler = self.0.as_mut().ok_or("there is no compiler for this processor")?;
        let (code, address, frame_bytes) = host::compile(compiler, function)?;
        let region = Some(Box::new(Region { _code: code, generation, failures: 0.into() }));
        Ok(Entry { address, frame_bytes: frame_bytes.into(), region })
    }
}

#[cfg(not(target_family = "wasm"))]
mod host {
    pub use stackbook_codegen::native::Compiler;

    /// Deeper calls go back to the general path, and start again from there.
    pub const STACK_BYTES: i64 = 1 << 20;

    pub struct Code(Option<stackbook_codegen::native::Code>);

    pub fn compile(
        compiler: &mut Compiler,
        function: &super::Function,
    ) -> Result<(Code, i64, u32), String> {
        let code = compiler.compile(function).map_err(|error| format!("{error:?}"))?;
        let (address, frame_bytes) = (super::host_address(code.address), code.frame_bytes);
        Ok((Code(Some(code)), address, frame_bytes))
    }

    impl Drop for Code {
        fn drop(&mut self) {
            if let Some(code) = self.0.take() {
                // SAFETY: the fourth invariant.
                unsafe { code.module.free_memory() };
            }
        }
    }
}

#[cfg(target_family = "wasm")]
mod host {
    use std::cell::RefCell;

    pub const STACK_BYTES: i64 = 200 << 10;

    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// Grows the function table, and gives the first new index.
        safe fn reserve_functions(count: u32) -> u32;
        fn instantiate(module: *const u8, length: usize) -> bool;
    }

    thread_local! {
        static FREE: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
    }

    pub struct Compiler;

    impl Compiler {
        pub fn new() -> Option<Compiler> {
            Some(Compiler)
        }
    }

    /// An index in the function table. The browser frees a module when its index is used again.
    pub struct Code(u32);

    pub fn compile(
        _: &mut Compiler,
        function: &super::Function,
    ) -> Result<(Code, i64, u32), String> {
        let index = FREE.with_borrow_mut(Vec::pop).unwrap_or_else(|| reserve_functions(1));
        let (code, compiled) = (Code(index), stackbook_codegen::wasm::compile(function, index));
        // SAFETY: the host only reads these bytes, and the module only fills in its own index.
        let is_there = unsafe { instantiate(compiled.module.as_ptr(), compiled.module.len()) };
        let installed = is_there.then_some((code, index.into(), compiled.frame_bytes));
        installed.ok_or_else(|| "the browser refuses the module".into())
    }

    impl Drop for Code {
        fn drop(&mut self) {
            FREE.with_borrow_mut(|free| free.push(self.0));
        }
    }
}
