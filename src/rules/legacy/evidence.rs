//! What the code of a module shows of the Terraform that it is for.

use crate::syntax::{Node, Place};

/// Code that 0.12 and later accept, but read differently.
#[derive(Clone, Copy)]
pub struct Difference {
    pub how: &'static str,
    pub place: Place,
}

#[derive(Default)]
pub struct Evidence {
    pub differences: Vec<Difference>,
    /// Some of the code works only on 0.11.
    pub is_only_legacy: bool,
    /// Today's Terraform rejects some of the code, though 0.12 did not.
    pub is_outdated: bool,
}

impl Evidence {
    pub fn differs(&mut self, node: Node, how: &'static str) {
        self.differences.push(Difference { how, place: node.place() });
    }

    pub fn proves_legacy(&mut self) {
        self.is_only_legacy = true;
    }

    pub fn add(&mut self, other: Self) {
        self.differences.extend(other.differences);
        self.is_only_legacy |= other.is_only_legacy;
        self.is_outdated |= other.is_outdated;
    }
}
