//! The smallest well-formed shader that agrees with a stage's record.

use std::fmt::Write;

use crate::format::{ShaderKind, Target};
use crate::package::{Extent, Stage};

pub(super) fn artifact(stage: &Stage<'_>) -> Vec<u8> {
    // Admission wants a masked fragment stage to differ from the opaque one, and their vertex stages to be the same.
    let family = stage.role.technique().and_then(|technique| technique.family());
    let is_masked = stage.role.kind() == ShaderKind::Fragment && family.is_some_and(|family| family.is_masked());
    let mut text = match stage.target {
        Target::Spirv => return spirv(stage, is_masked),
        Target::Dxil => return dxil(is_masked),
        Target::Metal => metal(stage),
        Target::Wgsl => wgsl(stage),
        Target::GlslEs => glsl(stage),
    };
    if is_masked {
        text.push_str("// masked\n");
    }
    text.into_bytes()
}

fn workgroup(stage: &Stage<'_>) -> Extent {
    stage.workgroup.unwrap_or(Stage::IMPLIED_WORKGROUP)
}

fn metal(stage: &Stage<'_>) -> String {
    let (before, after) = match stage.role.kind() {
        ShaderKind::Vertex => ("[[vertex]] float4 ", "() { return 0; }\n"),
        ShaderKind::Fragment => ("[[fragment]] void ", "() {}\n"),
        ShaderKind::Compute | ShaderKind::RayLibrary => ("kernel void ", "() {}\n"),
    };
    [before, &stage.entry, after].concat()
}

fn wgsl(stage: &Stage<'_>) -> String {
    let (entry, Extent { width, height }) = (&stage.entry, workgroup(stage));
    match stage.role.kind() {
        ShaderKind::Vertex => ["@vertex fn ", entry, "() -> @builtin(position) vec4f { return vec4f(); }\n"].concat(),
        ShaderKind::Fragment => ["@fragment fn ", entry, "() {}\n"].concat(),
        _ => format!("@compute @workgroup_size({width}, {height}, 1) fn {entry}() {{}}\n"),
    }
}

/// It reads every block and texture, since a linker drops those that are only declared.
fn glsl(stage: &Stage<'_>) -> String {
    let (mut text, mut sum) = (String::with_capacity(160), String::new());
    text.push_str("#version 300 es\nprecision highp float;\n");
    // Writing to a string cannot fail.
    for block in &stage.block_names {
        let _ = writeln!(text, "layout(std140) uniform {} {{ float v; }} b{};", block.name, block.slot);
        let _ = write!(sum, " + b{}.v", block.slot);
    }
    for texture in &stage.textures {
        text.extend(["uniform highp sampler2D ", &texture.name, ";\n"]);
        sum.extend([" + texelFetch(", &texture.name, ", ivec2(0), 0)"]);
    }
    let start = match stage.role.kind() {
        ShaderKind::Vertex => "void main() { gl_Position",
        _ => "out vec4 color;\nvoid main() { color",
    };
    text.extend([start, " = vec4(0)", &sum, "; }\n"]);
    text
}

fn spirv(stage: &Stage<'_>, is_masked: bool) -> Vec<u8> {
    const MAGIC: u32 = 0x0723_0203;
    const VERSION_1_3: u32 = 0x0001_0300;
    let [function, void, signature, label, bound] = [1, 2, 3, 4, 5];
    let mut bytes = Vec::with_capacity(192);
    put(&mut bytes, &[MAGIC, VERSION_1_3, 0, bound + u32::from(is_masked), 0]);
    let mut instruction = |opcode: u32, operands: &[u32], text: Option<&str>| {
        let text_words = text.map_or(0, |text| text.len() / 4 + 1);
        let (words, start) = (1 + operands.len() + text_words, bytes.len());
        put(&mut bytes, &[(words as u32) << 16 | opcode]);
        put(&mut bytes, operands);
        bytes.extend_from_slice(text.unwrap_or_default().as_bytes());
        bytes.resize(start + 4 * words, 0);
    };
    let Extent { width, height } = workgroup(stage);
    let (model, mode): (_, &[u32]) = match stage.role.kind() {
        ShaderKind::Vertex => (0, &[]),
        ShaderKind::Fragment => (4, &[function, 7]), // OriginUpperLeft
        _ => (5, &[function, 17, width, height, 1]), // GLCompute, LocalSize
    };
    instruction(17, &[1], None); // OpCapability Shader
    instruction(14, &[0, 1], None); // OpMemoryModel Logical GLSL450
    instruction(15, &[model, function], Some(&stage.entry)); // OpEntryPoint
    if !mode.is_empty() {
        instruction(16, mode, None); // OpExecutionMode
    }
    instruction(19, &[void], None); // OpTypeVoid
    instruction(33, &[signature, void], None); // OpTypeFunction
    instruction(54, &[void, function, 0, signature], None); // OpFunction
    instruction(248, &[label], None); // OpLabel
    instruction(253, &[], None); // OpReturn
    instruction(56, &[], None); // OpFunctionEnd
    bytes
}

/// A container with no parts: its magic, a digest, version 1.0, its size and the count of parts.
fn dxil(is_masked: bool) -> Vec<u8> {
    const SIZE: u32 = 32;
    let mut bytes = Vec::with_capacity(SIZE as usize);
    put(&mut bytes, &[u32::from_le_bytes(*b"DXBC"), is_masked.into(), 0, 0, 0, 1, SIZE, 0]);
    bytes
}

fn put(bytes: &mut Vec<u8>, words: &[u32]) {
    words.iter().for_each(|word| bytes.extend_from_slice(&word.to_le_bytes()));
}
