//! WGSL, through naga. Deep expressions overflow its stack, so it runs in a second `lurgrt` process.

use std::error::Error;

use lurgrt::validate::{Compilation, Place};
use naga::front::wgsl::ParseError;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Block, Statement};
use serde::{Deserialize, Serialize};

use super::child::{NoVerdict, Tool};

/// How naga words what it has yet to learn, and its own limits. Its error types are not public.
const LACKS: [&str; 8] = [
    "not yet supported",
    "not yet implemented",
    "Not implemented",
    "arguments yet",
    "limit reached",
    "can't be passed into functions",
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
    let mut module = match naga::front::wgsl::parse_str(source) {
        Ok(module) => module,
        Err(error) => return parse_verdict(&error, source),
    };
    let entry_points = module.entry_points.iter_mut().map(|entry| &mut entry.function);
    for function in module.functions.iter_mut().map(|(_, function)| function).chain(entry_points) {
        drop_unreachable_returns(&mut function.body);
    }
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

/// naga puts a bare `return` after a last loop, and then refuses its type. WGSL needs none if the loop has no exit.
fn drop_unreachable_returns(block: &mut Block) {
    if let [.., Statement::Loop { body, break_if: None, .. }, Statement::Return { value: None }] = &block[..]
        && !has_break(body)
    {
        block.cull(block.len() - 1..);
    }
    match block.last_mut() {
        Some(Statement::Block(inner)) => drop_unreachable_returns(inner),
        Some(Statement::If { accept, reject, .. }) => [accept, reject].into_iter().for_each(drop_unreachable_returns),
        Some(Statement::Switch { cases, .. }) => {
            cases.iter_mut().for_each(|case| drop_unreachable_returns(&mut case.body))
        }
        _ => {}
    }
}

/// A `break` in an inner loop or switch leaves only that.
fn has_break(block: &Block) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Break => true,
        Statement::Block(inner) => has_break(inner),
        Statement::If { accept, reject, .. } => has_break(accept) || has_break(reject),
        _ => false,
    })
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
