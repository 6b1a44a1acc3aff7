//! DXIL: the container, and the kind of program in it. The bitcode and the signature are not read.

use crate::diagnostic::Code;
use crate::format::ShaderKind;
use crate::validate::shaders::subject::Subject;

const SIZE_AT: usize = 24;
const PART_COUNT_AT: usize = 28;
const HEADER_BYTES: usize = 32;
/// A part starts with its tag and its size.
const PART_HEADER_BYTES: usize = 8;

pub(super) fn check(subject: &mut Subject<'_>) {
    match find_program(&subject.stage.artifact) {
        Ok(Some((at, kind))) => _ = subject.check_kind(at, kind),
        Ok(None) => {}
        Err((at, found)) => {
            subject.report(subject.fault_at(Code::MALFORMED_DXIL, at, "is not a whole DXBC container", found));
        }
    }
}

/// The byte at which a program states its kind, and that kind.
type Program = (usize, Option<ShaderKind>);

/// The program, if there is one; or the place of a fault and what is there.
fn find_program(container: &[u8]) -> Result<Option<Program>, (usize, String)> {
    let word = |at: usize| Some(u32::from_le_bytes(*container.get(at..)?.first_chunk()?) as usize);
    let length = container.len();
    let (true, Some(size), Some(parts)) = (container.starts_with(b"DXBC"), word(SIZE_AT), word(PART_COUNT_AT)) else {
        return Err((0, format!("{length} bytes that start with {:02x?}", &container[..length.min(4)])));
    };
    if size != length {
        return Err((SIZE_AT, format!("a stated size of {size} bytes, in an artifact of {length}")));
    }
    let mut program = None;
    for part in 0..parts {
        let listed_at = HEADER_BYTES + 4 * part;
        let tag_and_body = word(listed_at).and_then(|start| {
            let (header, rest) = container.get(start..)?.split_first_chunk::<PART_HEADER_BYTES>()?;
            Some((start, &header[..4], rest.get(..word(start + 4)?)?))
        });
        match tag_and_body {
            None => return Err((listed_at, format!("part {part} of {parts}, which is not inside the container"))),
            Some((start, b"DXIL", [_, _, low, high, ..])) => {
                program = Some((start + PART_HEADER_BYTES + 2, kind_of(u16::from_le_bytes([*low, *high]))));
            }
            Some(_) => {}
        }
    }
    Ok(program)
}

/// The upper half of a program's version word.
fn kind_of(program: u16) -> Option<ShaderKind> {
    match program {
        0 => Some(ShaderKind::Fragment),
        1 => Some(ShaderKind::Vertex),
        5 => Some(ShaderKind::Compute),
        _ => None,
    }
}
