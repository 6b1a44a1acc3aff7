//! Shader files: their names, and what editors do to their text.

use super::SHADER_FOLDER;
use crate::format::{ShaderKind, Target};
use crate::host::decode_text;
use crate::package::Stage;

/// A name from the role and the target alone, so that no text of a package reaches a path.
///
/// `repeat` counts the earlier stages with both the same, which only a hand-built package has.
pub(super) fn file_name(stage: &Stage<'_>, repeat: usize) -> String {
    let extension = match (stage.target, stage.role.kind()) {
        (Target::Metal, _) => "metal",
        (Target::Spirv, _) => "spv",
        (Target::Wgsl, _) => "wgsl",
        (Target::Dxil, _) => "dxil",
        // glslang tells the stage from the name.
        (Target::GlslEs, ShaderKind::Vertex) => "vert.glsl",
        (Target::GlslEs, ShaderKind::Fragment) => "frag.glsl",
        (Target::GlslEs, ShaderKind::Compute | ShaderKind::RayLibrary) => "comp.glsl",
    };
    let suffix = if repeat == 0 { String::new() } else { format!("-{}", repeat + 1) };
    format!("{SHADER_FOLDER}/{}{suffix}.{extension}", stage.role)
}

/// Whether a path stays inside its folder on every system, links aside.
pub(super) fn is_inside_folder(name: &str) -> bool {
    let is_plain =
        |part: &str| !matches!(part, "" | "..") && !part.contains(['\\', ':']) && !part.contains(char::is_control);
    name.split('/').all(is_plain)
}

/// Whether it is text that starts with a byte-order mark, which shader compilers refuse.
pub(super) fn is_marked(target: Target, bytes: &[u8]) -> bool {
    target.is_text() && encoding_rs::Encoding::for_bom(bytes).is_some()
}

/// Marked text as plain UTF-8. Text that does not fit its mark is left for the validator to refuse.
pub(super) fn unmarked(bytes: Vec<u8>) -> Vec<u8> {
    match decode_text(&bytes) {
        std::borrow::Cow::Owned(text) if text.contains(char::REPLACEMENT_CHARACTER) => bytes,
        text => text.into_owned().into_bytes(),
    }
}
