//! Moving between versions, through the library and through the command.

mod boundaries;
mod cases;
mod command;
mod folders;
mod messages;
mod pairs;
mod scratch;
mod sidecars;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod writes;

use lurgrt::convert::Options;
use lurgrt::{Diagnostic, Version};

const STRICT: Options = Options { allow_loss: false, allow_abi_change: false };
const LOSSY: Options = Options { allow_loss: true, ..STRICT };
const CROSSING: Options = Options { allow_abi_change: true, ..STRICT };
const ANYTHING: Options = Options { allow_loss: true, allow_abi_change: true };

fn version(number: u32) -> Version {
    Version::new(number).unwrap()
}

fn codes(findings: &[Diagnostic]) -> Vec<&'static str> {
    findings.iter().map(|finding| finding.code.name()).collect()
}
