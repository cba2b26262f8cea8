//! What a front end produces: instructions, functions, types and static data. Nothing here runs
//! them.
//!
//! A [`FrontEnd`] writes each function with a [`Builder`], over named variables and temporaries.
//! [`Program::define`] then applies the frame [`Layout`] and adds the code to the [`Program`].

mod backend;
mod builder;
mod front_end;
mod function;
mod instruction;
mod layout;
mod ledger;
mod mentions;
mod program;
mod revision;
mod rules;
mod showing;
mod statics;
mod text;
mod types;
mod value;

pub use builder::Builder;
pub use layout::{Growth, Header, HeaderSlot, Layout};
pub use ledger::{Entry, EntryId, Ledger};
pub use showing::{Passing, Shown};
pub use {
    front_end::*, function::*, instruction::*, mentions::*, program::*, revision::*, rules::*,
    statics::*, types::*, value::*,
};
