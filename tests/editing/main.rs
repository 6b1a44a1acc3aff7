//! Comparing packages, and the editable form.

mod diff;
mod diff_command;
mod manifest;
mod pack_command;
mod round_trip;
mod scratch;
#[path = "../support/mod.rs"]
mod support;
mod unpack_command;
