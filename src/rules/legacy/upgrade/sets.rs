//! Sets, which 0.11 made lists of in the order of their hashes. No expression gives that order today.

use crate::rules::legacy::draft::Draft;
use crate::syntax::Node;

/// Reports `node` if it is a set, or a list made from one. Its place is one that sees the order.
pub fn check_order<'a>(draft: &mut Draft<'_, 'a>, node: Node<'a>) {
    if draft.value_of(node).is_in_hash_order() {
        report_order(draft, node);
    }
}

pub fn report_order(draft: &mut Draft, node: Node) {
    draft.differs(node, "0.11 ordered this set by hash");
    draft.error(
        node,
        "this uses the order of a set, which was by hash in 0.11 and is by value today",
        "if it has several elements, write them out in their present order, or accept the change in the plan",
    );
}
