//! What only Mini's programs use of the machine.

mod natives;

pub(crate) use natives::native;
