//! The shrinker, `lurgrt fuzz`, and the fuzz targets' oracles.

mod decoder;
mod dictionary;
#[path = "../../fuzz/src/oracles/mod.rs"]
mod oracles;
mod planted;
mod running;
mod seeded;
mod shrink_command;
mod shrinker;
#[path = "../support/mod.rs"]
mod support;
