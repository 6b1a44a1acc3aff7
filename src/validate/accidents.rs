//! Tells the usual accidents from corruption, so that the message names the real cause.

use std::fmt::Display;

use crate::codec::{self, DecodeError, Observer};
use crate::diagnostic::{Code, Diagnostic, FieldPath, PackageField};
use crate::format::{ABSENT, Feature, SceneFlags, Version, limits};
use crate::package::{Field, PassField, ResourceField};

/// The finding for bytes that do not decode: a known accident if they show one, or else the decoder's own fault.
///
/// The place and the engine's status are the decoder's either way.
pub fn explain_refusal(bytes: &[u8], error: &DecodeError) -> Diagnostic {
    let fault = error.diagnostic().clone();
    let Some(accident) = recognize(bytes, &fault) else { return fault };
    Diagnostic {
        field: fault.field,
        offset: fault.offset,
        length: fault.length,
        ..accident.with_status(error.status())
    }
}

fn recognize(bytes: &[u8], fault: &Diagnostic) -> Option<Diagnostic> {
    let accident = |code: Code, message: &str, found: &dyn Display| Some(code.unlocated(message, found));
    if bytes.is_empty() {
        return accident(Code::EMPTY_FILE, "the file is empty", &"0 bytes");
    }
    if bytes.starts_with(b"version https://git-lfs.") {
        return accident(Code::LFS_POINTER, "this is a Git LFS pointer, not the package", &"a pointer file");
    }
    if fault.field == Some(FieldPath::Package(PackageField::Magic)) && looks_like_json(bytes) {
        return accident(Code::JSON_SOURCE, "this is JSON, not a cooked package", &"JSON text");
    }
    let (_, version) = codec::peek(bytes)?;
    if [Code::FILE_TOO_LARGE, Code::RETIRED_CONTENT, Code::NEWER_THAN_ENGINE].contains(&fault.code) {
        return None;
    }
    if let Some(change) = line_end_change(bytes) {
        return accident(Code::LINE_ENDS_CHANGED, "a text-mode copy changed the package's line ends", &change);
    }
    let difference = side_branch(bytes, Version::new(version)?, fault)?;
    accident(
        Code::SIDE_BRANCH_LAYOUT,
        &format!("this looks like version {version} of an engine side branch"),
        &difference,
    )
}

fn looks_like_json(bytes: &[u8]) -> bool {
    // Passes over white space, a byte-order mark and the zero halves of UTF-16.
    let first =
        bytes.iter().take(256).find(|byte| byte.is_ascii_graphic() || !b"\0\t\n\r \xef\xbb\xbf\xfe\xff".contains(byte));
    matches!(first, Some(b'{' | b'['))
}

fn decodes(bytes: &[u8]) -> bool {
    codec::observe(bytes, ()).is_some()
}

fn line_end_change(bytes: &[u8]) -> Option<&'static str> {
    if !bytes.windows(2).any(|pair| pair == b"\r\n") {
        return codec::observe(bytes, StrippedReturns).map(|_| "LF where the shaders had CRLF");
    }
    let mut restored = Vec::with_capacity(bytes.len());
    for line in bytes.split_inclusive(|byte| *byte == b'\n') {
        match line.strip_suffix(b"\r\n") {
            Some(text) => restored.extend(text.iter().chain(b"\n")),
            // Such a copy leaves no LF on its own.
            None if line.ends_with(b"\n") => return None,
            None => restored.extend_from_slice(line),
        }
    }
    decodes(&restored).then_some("CRLF where the package had LF")
}

/// Reads text shaders as if each LF still had a CR before it.
struct StrippedReturns;

impl Observer for StrippedReturns {
    fn text_length(&self, rest: &[u8], declared: usize) -> usize {
        let mut original = 0;
        let fits = |byte: &&u8| {
            original += 1 + usize::from(**byte == b'\n');
            original <= declared
        };
        rest.iter().take_while(fits).count()
    }
}

/// What a side branch did differently, if undoing that makes the file decode.
fn side_branch(bytes: &[u8], version: Version, fault: &Diagnostic) -> Option<&'static str> {
    if version == Feature::Buffers.since() {
        let widened = with_buffer_words(bytes, version)?;
        decodes(&stamped(widened, Feature::Visibility)).then_some("12-word passes that end with visibility")
    } else if version == Feature::Deferred.since() {
        let restamped = stamped(bytes.to_vec(), Feature::SceneFlags);
        let package = codec::observe(&restamped, ())?;
        let fits = [SceneFlags::NONE, SceneFlags::LTC_TABLE].contains(&package.scene_flags)
            && !package.coverage().is_deferred();
        fits.then_some("a scene word after the storage records")
    } else if version == Feature::Traversal.since()
        && matches!(fault.field, Some(FieldPath::Pass(_, PassField::Traversal)))
    {
        decodes(&stamped(bytes.to_vec(), Feature::CustomTraversal))
            .then_some("traversal 2, that branch's number for ComputeBvh")
    } else {
        None
    }
}

fn stamped(mut bytes: Vec<u8>, feature: Feature) -> Vec<u8> {
    bytes[4..8].copy_from_slice(&feature.since().get().to_le_bytes());
    bytes
}

/// Puts an empty ray program and two absent buffers into each pass that has visibility in their place.
fn with_buffer_words(bytes: &[u8], version: Version) -> Option<Vec<u8>> {
    let words = bytes.as_chunks::<4>().0;
    let count = |position: usize| {
        words.get(position).map(|word| usize::from(u8::try_from(u32::from_le_bytes(*word)).unwrap_or(u8::MAX)))
    };
    let (resources, passes, cameras) = (count(2)?, count(3)?, count(4)?);
    let first_pass = limits::HEADER_BYTES / 4 + resources * ResourceField::stored_words(version) + cameras;
    let shared = PassField::RayProgram.info().position;
    let stored = shared + 2;

    let mut widened = words.get(..first_pass)?.concat();
    for pass in words.get(first_pass..first_pass + passes * stored)?.chunks(stored) {
        widened.extend(
            pass[..shared].iter().chain(&[0, ABSENT, ABSENT].map(u32::to_le_bytes)).chain(&pass[shared..]).flatten(),
        );
    }
    widened.extend_from_slice(&bytes[4 * (first_pass + passes * stored)..]);
    Some(widened)
}
