//! Files that are no packages, or were damaged on their way.

use lurgrt::diagnostic::{FieldPath, TableField};
use lurgrt::format::{Traversal, limits};
use lurgrt::package::PassField;
use lurgrt::{Code, Options, Package, Status, Version, codec::Layout, validate};

use crate::support::{self, base};

pub fn stamped(mut bytes: Vec<u8>, version: u32) -> Vec<u8> {
    bytes[4..8].copy_from_slice(&version.to_le_bytes());
    bytes
}

fn replaced(bytes: &[u8], from: &[u8], to: &[u8]) -> Vec<u8> {
    let (mut result, mut rest) = (Vec::new(), bytes);
    while let Some(first) = rest.first() {
        let (put, taken) = if rest.starts_with(from) { (to, from.len()) } else { (std::slice::from_ref(first), 1) };
        result.extend_from_slice(put);
        rest = &rest[taken..];
    }
    result
}

fn cooked_with_crlf() -> Vec<u8> {
    let bytes = support::sample("masked-uniforms-v12");
    let mut package = Package::parse(&bytes).unwrap();
    for stage in package.stages.iter_mut().filter(|stage| stage.target.is_text()) {
        stage.artifact = replaced(&stage.artifact, b"\n", b"\r\n").into();
    }
    package.to_bytes().unwrap()
}

/// The visibility package in the other version 9, whose passes lack the three buffer words.
fn side_branch_nine() -> Vec<u8> {
    let package = base("visibility-v10");
    let mut bytes = package.to_bytes().unwrap();
    let starts: Vec<_> =
        (0..package.passes.len()).map(|pass| offset_of(&bytes, PassField::RayProgram.at(pass))).collect();
    for start in starts.into_iter().rev() {
        bytes.drain(start..start + 12);
    }
    stamped(bytes, 9)
}

pub fn offset_of(bytes: &[u8], field: FieldPath) -> usize {
    Layout::of(bytes).find(field).unwrap().range.start
}

fn side_branch_eighteen() -> Vec<u8> {
    let package = base("custom-v19");
    assert!(package.passes.iter().any(|pass| pass.traversal == Traversal::Custom));
    stamped(package.to_bytes().unwrap(), 18)
}

pub fn examples() -> Vec<(Code, Vec<u8>)> {
    let sample = support::sample("masked-uniforms-v12");
    let pointer = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 32908\n", "4d".repeat(32));
    let utf16_json = "\u{feff}{ \"graph\": 1 }".encode_utf16().flat_map(u16::to_le_bytes).collect();
    vec![
        (Code::EMPTY_FILE, Vec::new()),
        (Code::LFS_POINTER, pointer.into_bytes()),
        (Code::JSON_SOURCE, support::read("samples/deferred-v33.lurgrt.resources.json")),
        (Code::JSON_SOURCE, b"\xef\xbb\xbf\r\n {}".to_vec()),
        (Code::JSON_SOURCE, utf16_json),
        (Code::LINE_ENDS_CHANGED, replaced(&sample, b"\n", b"\r\n")),
        (Code::LINE_ENDS_CHANGED, replaced(&base("buffers-v10").to_bytes().unwrap(), b"\n", b"\r\n")),
        (Code::LINE_ENDS_CHANGED, replaced(&cooked_with_crlf(), b"\r\n", b"\n")),
        (Code::SIDE_BRANCH_LAYOUT, side_branch_nine()),
        (Code::SIDE_BRANCH_LAYOUT, side_branch_eighteen()),
        (Code::SIDE_BRANCH_LAYOUT, stamped(base("ltc-v25").to_bytes().unwrap(), 24)),
        (Code::TRUNCATED, sample[..sample.len() / 2].to_vec()),
        (Code::TRUNCATED, sample[..50].to_vec()),
        (Code::UNKNOWN_MAGIC, b"\x89PNG\r\n\x1a\n".repeat(20)),
        (Code::VERSION_TOO_NEW, stamped(sample.clone(), Version::NEWEST.get() + 1)),
        (Code::VERSION_TOO_OLD, stamped(sample.clone(), 1)),
        (Code::FILE_TOO_LARGE, [sample, vec![0; limits::FILE_BYTES]].concat()),
    ]
}

#[test]
fn each_accident_is_named_and_keeps_the_engines_status() {
    for (index, (code, bytes)) in examples().into_iter().enumerate() {
        let report = validate(&bytes, &Options::default());
        let [finding] = &report.diagnostics[..] else { panic!("example {index}: {report:?}") };
        assert_eq!(finding.code, code, "example {index}");
        assert_eq!(report.engine.decode, Package::parse(&bytes).unwrap_err().status());
        assert_eq!(finding.status, Some(report.engine.decode));
    }
}

#[test]
fn size_is_judged_before_anything_else() {
    let status = |bytes: &[u8]| validate(bytes, &Options::default()).engine.decode;
    assert_eq!(status(&[7; limits::HEADER_BYTES - 1]), Status::Malformed);
    assert_eq!(status(&[7; limits::HEADER_BYTES]), Status::UnsupportedVersion);
    assert_eq!(status(&vec![7; limits::FILE_BYTES]), Status::UnsupportedVersion);
    assert_eq!(status(&vec![7; limits::FILE_BYTES + 1]), Status::CapacityExceeded);
}

#[test]
fn a_newer_version_is_reported_with_its_number_and_never_called_corrupt() {
    let report = validate(&stamped(support::sample("flat-v02"), 300), &Options::default());
    assert_eq!((report.version, report.engine.decode), (Some(300), Status::UnsupportedVersion));
    assert!(!format!("{report:?}").to_lowercase().contains("corrupt"));
}

#[test]
fn plain_damage_is_not_blamed_on_line_ends_or_a_side_branch() {
    for case in support::cases().filter(|case| case.decode != Status::Ready) {
        let code = validate(&case.bytes, &Options::default()).diagnostics[0].code;
        assert_ne!(code, Code::LINE_ENDS_CHANGED, "{}", case.name);
        if code == Code::SIDE_BRANCH_LAYOUT {
            assert!([9, 18, 24].contains(&case.bytes[4]), "{}", case.name);
        }
    }
}
