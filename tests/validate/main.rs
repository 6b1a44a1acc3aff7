//! The codec and the validator, through the library.

mod accidents;
mod codec;
mod conformance;
mod messages;
mod noise;
mod options;
mod rules;
#[path = "../support/mod.rs"]
mod support;
