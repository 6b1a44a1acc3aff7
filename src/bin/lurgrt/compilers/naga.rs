//! WGSL, through naga. Deep expressions overflow its stack, so it runs in a second `lurgrt` process.

use std::error::Error;

use lurgrt::validate::{Compilation, Place};
use naga::front::wgsl::ParseError;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use serde::{Deserialize, Serialize};

use super::child::{NoVerdict, Tool};

/// How naga words what it has yet to learn, and its own limits. Its error types are not public.
const LACKS: [&str; 7] = [
    "not yet supported",
    "not yet implemented",
    "Not implemented",
    "arguments yet",
    "limit reached",
    "internal WGSL front end error",
    "Workgroup size is multi dimensional",
];

/// What the child process prints.
#[derive(Debug, Serialize, Deserialize)]
pub enum Verdict {
    Accepted,
    Refused { complaint: String, byte: Option<usize> },
    Lacks { complaint: String },
}

/// The parent's side.
pub fn compile(source: &[u8]) -> Result<Compilation, NoVerdict> {
    let path = std::env::current_exe().map_err(|error| format!("naga could not be run: {error}"))?;
    let tool = Tool { name: "naga", path };
    let ending = tool.run(&["compile-wgsl"], source)?;
    match serde_json::from_str(&ending.output).ok().filter(|_| ending.status.success()) {
        Some(Verdict::Accepted) => Ok(Compilation::Accepted),
        Some(Verdict::Refused { complaint, byte }) => {
            Ok(Compilation::Refused { message: format!("naga: {complaint}"), place: byte.map(Place::Byte) })
        }
        Some(Verdict::Lacks { complaint }) => Err(format!("naga lacks a feature: {complaint}")),
        None => Err(tool.failure(&ending)),
    }
}

/// The child's side.
pub fn judge(source: &str) -> Verdict {
    let module = match naga::front::wgsl::parse_str(source) {
        Ok(module) => module,
        Err(error) => return parse_verdict(&error, source),
    };
    match Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module) {
        Ok(_) => Verdict::Accepted,
        Err(error) => {
            let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |cause| (*cause).source());
            // The spans narrow from the function to the expression.
            let byte = error.spans().filter_map(|(span, _)| span.to_range()).last().map(|range| range.start);
            verdict(causes.map(ToString::to_string).collect::<Vec<_>>().join(": "), byte, false)
        }
    }
}

fn parse_verdict(error: &ParseError, source: &str) -> Verdict {
    let is_unknown_extension = error.message().starts_with("unknown") && error.message().contains("extension");
    let byte = error.location(source).map(|location| location.offset as usize);
    verdict(error.message().into(), byte, is_unknown_extension)
}

fn verdict(mut complaint: String, byte: Option<usize>, is_unknown_extension: bool) -> Verdict {
    // A complaint may quote a token of any length, and the parent reads only so much.
    const KEPT_BYTES: usize = 2000;
    let is_lack = is_unknown_extension || LACKS.iter().any(|lack| complaint.contains(lack));
    complaint.truncate(complaint.floor_char_boundary(KEPT_BYTES));
    if is_lack { Verdict::Lacks { complaint } } else { Verdict::Refused { complaint, byte } }
}
