//! Moving between versions, through the library and through the command.

mod pairs;
#[path = "../support/mod.rs"]
mod support;
