//! SPIR-V, through spirv-val.

use lurgrt::validate::Compilation;

use super::child::{NoVerdict, Tool};

/// Older releases refuse the source language that Slang records.
const OLDEST_RELEASE: (u32, u32) = (2025, 1);

/// Complaints about things that a later release may know.
const UNKNOWN_TO_THE_TOOL: [&str; 3] =
    ["Invalid capability operand", "Invalid source language operand", "Invalid extended instruction import"];

pub fn find() -> Result<Tool, NoVerdict> {
    Tool::find("spirv-val", check_release)
}

fn check_release(version: &str) -> Result<(), NoVerdict> {
    let (year, number) = OLDEST_RELEASE;
    match version.split_whitespace().find_map(release) {
        Some(found) if found >= OLDEST_RELEASE => Ok(()),
        Some((its_year, its_number)) => {
            Err(format!("spirv-val {its_year}.{its_number} is too old; {year}.{number} or later is needed"))
        }
        None => Err(format!("spirv-val does not name its release; {year}.{number} or later is needed")),
    }
}

/// Reads `v2025.1`, `2026.4,` or `v2025.2-dev`.
fn release(word: &str) -> Option<(u32, u32)> {
    let (year, rest) = word.trim_start_matches('v').split_once('.')?;
    Some((year.parse().ok()?, rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?))
}

pub fn compile(tool: &Tool, module: &[u8]) -> Result<Compilation, NoVerdict> {
    let ending = tool.run(&["--target-env", environment(module), "-"], module)?;
    let complaint = ending.output.split_once("error: ").map(|(_, complaint)| complaint.trim());
    match (ending.status.code(), complaint) {
        (Some(0), _) => Ok(Compilation::Accepted),
        (Some(1), Some(complaint)) if UNKNOWN_TO_THE_TOOL.iter().any(|unknown| complaint.contains(unknown)) => {
            Err(format!("spirv-val lacks a feature: {complaint}"))
        }
        (Some(1), Some(complaint)) => {
            Ok(Compilation::Refused { message: format!("spirv-val: {complaint}"), place: None })
        }
        _ => Err(tool.failure(&ending)),
    }
}

/// The oldest Vulkan that takes the module's version, from the engine's 1.1 up.
fn environment(module: &[u8]) -> &'static str {
    const MINOR_VERSION_BYTE: usize = 5;
    match module.get(MINOR_VERSION_BYTE) {
        None | Some(0..=3) => "vulkan1.1",
        Some(4 | 5) => "vulkan1.2",
        Some(_) => "vulkan1.3",
    }
}
