//! What a series of operations does to a reference that reads one path of an instance.

use super::{Action, Formula, Operation, Report};
use crate::rules::Severity;

/// How a path is used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    /// An expression reads an attribute of a resource, which its arguments are too.
    Attribute,
    /// An expression reads an output of a module, which has nothing to do with its arguments.
    Output,
    /// The argument itself is meant, as in `ignore_changes`.
    Argument,
}

#[derive(Default)]
pub struct Fate<'o> {
    pub path: Vec<&'o str>,
    /// Each makes the value as it was from the value as it is after one operation, the earliest first.
    pub formulas: Vec<&'o Formula>,
    /// What to say of a read of this very path.
    pub reports: Vec<(Severity, String, &'o str)>,
    /// It, or something that holds it, no longer exists.
    pub is_gone: bool,
}

impl<'o> Fate<'o> {
    pub fn of(path: &[&'o str], operations: &'o [Operation], reader: Reader) -> Self {
        let mut fate = Self { path: path.to_vec(), ..Self::default() };
        for operation in operations {
            let from: Vec<&str> = operation.path.names().collect();
            let is_for_attributes = matches!(operation.action, Action::Attribute { .. });
            let applies = match reader {
                Reader::Attribute => true,
                Reader::Output => is_for_attributes,
                Reader::Argument => !is_for_attributes,
            };
            if applies && !from.is_empty() && !fate.is_gone && fate.path.starts_with(&from) {
                fate.pass(operation, from.len());
            }
        }
        fate
    }

    /// Passes an operation on the first `length` parts of the path.
    fn pass(&mut self, operation: &'o Operation, length: usize) {
        let (is_exact, name) = (length == self.path.len(), &operation.path);
        let (to, read, has_another_value) = match &operation.action {
            Action::Remove { otherwise } => {
                self.is_gone = true;
                let help = otherwise.as_deref().unwrap_or("remove the references to it first");
                return self
                    .reports
                    .extend(is_exact.then(|| (Severity::Error, format!("the new version has no `{name}`"), help)));
            }
            Action::Attribute { .. } if operation.when.is_some() => return,
            Action::Attribute { to, read, report } => {
                let said = |Report { severity, message }: &Report| (*severity, message.clone(), "");
                self.reports.extend(report.as_ref().filter(|_| is_exact).map(said));
                (to.as_ref().unwrap_or(name), read, false)
            }
            // Where the argument moves only sometimes, both names stay, and so do their reads.
            _ if operation.when.is_some() => return,
            Action::Rename { to, value, read } | Action::ToArgument { to, value, read } => (to, read, value.is_some()),
            Action::ToBlocks { to, content, read, .. } => (to, read, content.is_some()),
            _ => return,
        };
        if is_exact {
            self.formulas.extend(read.iter().filter(|read| read.node().text() != "new"));
            if has_another_value && read.is_none() {
                let reason = format!("`{name}` becomes `{to}`, whose value differs");
                self.reports.push((Severity::Error, reason, "change this reference by hand"));
            }
        }
        self.path.splice(..length, to.names());
    }
}
