//! Refactors Terraform and OpenTofu code without changing what it computes.
//!
//! Load a tree as a [`Project`], turn it into a [`Plan`], inspect that, and write it:
//!
//! ```
//! use tfmigrate::{Options, Project, Severity};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let dir = tempfile::tempdir()?;
//! let file = dir.path().join("main.tf");
//! std::fs::write(&file, "output \"name\" {\n  value = \"${upper(\"web\")}\"\n}\n")?;
//!
//! let mut options = Options::default();
//! options.paths = vec![dir.path().to_owned()];
//! let mut plan = Project::load(&options)?.plan()?;
//!
//! let found = plan.diagnostics();
//! assert_eq!((found[0].rule, found[0].severity, found[0].location.line), ("unwrap", Severity::Change, 2));
//! assert_eq!(plan.changes().count(), 1);
//!
//! plan.write()?;
//! assert_eq!(std::fs::read_to_string(&file)?, "output \"name\" {\n  value = upper(\"web\")\n}\n");
//! # Ok(())
//! # }
//! ```

// Each module imports only from those below it.
mod cli;

mod lsp;

mod engine;

mod interface;

mod migration;

mod rules;

mod analysis;

mod schema;

mod workspace;

mod syntax;

pub use analysis::dialect::Dialect;
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use engine::{Diagnostic, Error, FileChange, Location, Options, Plan, Project, Recovery, WriteError};
pub use rules::Severity;
