//! The rewrites that 0.11 code and half-migrated code both need: of what today's Terraform rejects.

pub mod blocks;
pub mod brackets;
pub mod calls;
pub mod dynamic;
pub mod maps;
pub mod names;
pub mod providers;
pub mod references;

use super::draft::Draft;
use super::want::Want;
use crate::syntax::{Entry, Node};

/// How the parts of those structures are rewritten, which depends on the dialect.
pub trait Walk {
    /// Rewrites the value of an argument, or any part of an expression, in place.
    fn expression<'a>(draft: &mut Draft<'_, 'a>, node: Node<'a>, want: Want);

    /// Rewrites an argument of a resource or provider, or the blocks that together are its map.
    /// Returns the entries that take its place, unless it stays.
    fn argument<'a>(draft: &mut Draft<'_, 'a>, entries: &[Node<'a>]) -> Option<Vec<Entry>>;

    /// Whether a block inside a resource or provider is a map.
    fn is_map<'a>(draft: &mut Draft<'_, 'a>, block: Node<'a>) -> bool;
}
