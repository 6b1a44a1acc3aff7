//! Valid and faulty packages, from the library and the commands.

mod schedule;
#[path = "../support/mod.rs"]
mod support;
