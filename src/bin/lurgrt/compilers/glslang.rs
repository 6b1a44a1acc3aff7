//! GLSL ES, through glslangValidator.

use lurgrt::format::ShaderKind;
use lurgrt::validate::{Compilation, Place, Shader};

use super::child::{NoVerdict, Tool};

const EXIT_DOES_NOT_COMPILE: i32 = 2;

pub fn find() -> Result<Tool, NoVerdict> {
    Tool::find("glslangValidator", |_| Ok(()))
}

pub fn compile(tool: &Tool, shader: Shader<'_>) -> Result<Compilation, NoVerdict> {
    let stage = match shader.kind {
        ShaderKind::Vertex => "vert",
        ShaderKind::Fragment => "frag",
        ShaderKind::Compute | ShaderKind::RayLibrary => "comp",
    };
    let ending = tool.run(&["--stdin", "-S", stage], shader.artifact)?;
    let complaint = ending.output.lines().find_map(|line| line.strip_prefix("ERROR: "));
    // A shader that merely enables an unknown extension gets a warning, then errors where it uses it.
    let unknown_extension = ending.output.lines().find_map(|line| line.split_once("extension not supported:"));
    match (ending.status.code(), complaint, unknown_extension) {
        (Some(0), _, _) => Ok(Compilation::Accepted),
        (Some(EXIT_DOES_NOT_COMPILE), _, Some((_, name))) => {
            Err(format!("glslangValidator lacks the extension {}", name.trim()))
        }
        (Some(EXIT_DOES_NOT_COMPILE), Some(complaint), _) => {
            let (line, text) = split_place(complaint).unzip();
            let lines_are_renumbered = memchr::memmem::find(shader.artifact, b"#line").is_some();
            let message = format!("glslangValidator: {}", text.unwrap_or(complaint));
            Ok(Compilation::Refused { message, place: line.filter(|_| !lines_are_renumbered).map(Place::Line) })
        }
        _ => Err(tool.failure(&ending)),
    }
}

/// Reads `0:12: text`.
fn split_place(complaint: &str) -> Option<(usize, &str)> {
    let (line, text) = complaint.strip_prefix("0:")?.split_once(':')?;
    Some((line.parse().ok()?, text))
}
