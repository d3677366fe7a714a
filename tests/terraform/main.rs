//! Compares what real Terraform computes before and after tfmigrate.
//!
//! Run `scripts/install-tools` once, then `cargo test --test terraform -- --ignored`.

#[path = "../support/mod.rs"]
mod support;

mod bump;
mod differential;
mod editor;
mod moves;
mod providers;
mod reach;
mod restructure;
mod rollout;
mod state_upgrade;
mod tools;
