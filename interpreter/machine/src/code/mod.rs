//! What a front end produces: instructions, functions, types and static data.

pub mod builder;
pub mod frontend;
pub mod function;
pub mod ir;
pub mod layout;
pub mod program;
pub mod types;
