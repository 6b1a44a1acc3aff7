use std::io;
use std::path::{Component, Path};

use lurgrt::{Package, host, unpacked};

use super::{check_printable, within_memory};

/// Any `package.json` is refused with a line that it has, or gives a package that unpacks and packs to itself.
pub fn pack(json: &[u8]) {
    let shader = |name: &str| {
        let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        assert!(Path::new(name).components().all(stays_inside), "{name:?} leads out of the folder");
        Ok(b"code".to_vec())
    };
    match within_memory(json.len(), || unpacked::read(json, shader)) {
        Ok(package) => {
            check_unpacked(&package);
            if let Ok(bytes) = package.to_bytes() {
                assert_eq!(Package::parse(&bytes).as_ref(), Ok(&package));
            }
        }
        Err(error) => {
            check_printable(&error.to_string());
            let line_ends = json.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
            assert!((1..=line_ends + 1).contains(&error.line), "{error:?}");
        }
    }
}

pub(super) fn check_unpacked(package: &Package<'_>) {
    if !package.misfits(package.version).is_empty() {
        return;
    }
    let folder = unpacked::unpack(package);
    let shader = |name: &str| match folder.shaders.iter().find(|file| file.name == name) {
        Some(file) => Ok(file.contents.to_vec()),
        None => Err(io::ErrorKind::NotFound.into()),
    };
    let again = unpacked::read(folder.json.as_bytes(), shader).unwrap_or_else(|e| panic!("{e}\n{}", folder.json));
    assert_eq!(&again, package);
}

/// Any header gives a printable error, or an identity that a comment before it does not change.
///
/// The readers of the other files around a package get the same bytes.
pub fn host_header(bytes: &[u8]) {
    match within_memory(bytes.len(), || host::identity_from_header(bytes)) {
        Ok(identity) => {
            let commented = format!("/* INTERFACE_IDENTITY {{ 1 }} */\n{}", host::decode_text(bytes));
            assert_eq!(host::identity_from_header(commented.as_bytes()), Ok(identity));
            assert_eq!(host::identity_from_hex(&identity.to_string()), Ok(identity));
        }
        Err(error) => check_printable(&error.to_string()),
    }
    within_memory(bytes.len(), || drop(host::Sidecar::parse(bytes)));
    within_memory(bytes.len(), || drop(host::device::Device::from_toml(bytes)));
}
