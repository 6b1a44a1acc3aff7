//! The codec and the validator.

mod conformance;
#[path = "../support/mod.rs"]
mod support;
