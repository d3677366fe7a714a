//! Changes to the tokens around an expression's operands.
//!
//! The operands themselves are not touched, so these compose with any edit inside them, and nested
//! ones are all made in one round.

mod call;
mod wrapper;

pub use call::{call_as_index, call_as_object, call_as_tuple};
pub use wrapper::{innermost, unwrap};
