//! Generated configurations, evaluated before and after a migration.
//!
//! `CASES` sets how many are generated and `SEED` which. A case depends only on the seed and its number.

mod batch;
mod grammar;
mod legacy;
mod rewrite;
mod syntax;
mod types;
