//! The checksums of the files as they were unpacked, which tell an edited file from an outdated one.

use std::collections::BTreeMap;
use std::path::Path;

use lurgrt::host::decode_text;
use lurgrt::unpacked::{MANIFEST, SHADER_FOLDER};
use sha2::{Digest, Sha256};

use crate::input;

/// It has the form that `sha256sum` writes.
pub const NAME: &str = ".unpacked.sha256";

#[derive(Default)]
pub struct Receipt(BTreeMap<String, String>);

impl Receipt {
    pub fn of(files: &[(&str, &[u8])]) -> Self {
        Self(files.iter().map(|(name, contents)| ((*name).to_owned(), checksum(contents))).collect())
    }

    /// A missing or damaged receipt vouches for less, so it errs toward keeping files.
    pub fn read(folder: &Path) -> Self {
        let bytes = input::read_file(&folder.join(NAME), input::SMALL_FILE_BYTES).unwrap_or_default();
        let text = decode_text(&bytes);
        let rows = text.lines().filter_map(|line| line.split_once("  ")).filter(|(_, name)| is_ours(name));
        Self(rows.map(|(checksum, name)| (name.to_owned(), checksum.to_owned())).collect())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn vouches_for(&self, name: &str, contents: &[u8]) -> bool {
        self.0.get(name).is_some_and(|recorded| *recorded == checksum(contents))
    }

    pub fn to_text(&self) -> String {
        self.0.iter().map(|(name, checksum)| format!("{checksum}  {name}\n")).collect()
    }
}

/// Whether unpack could have written a file of this name. A receipt can come from anyone, and leads to removals.
fn is_ours(name: &str) -> bool {
    let is_plain = |file: &str| file.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.');
    name == MANIFEST || name.split_once('/').is_some_and(|(folder, file)| folder == SHADER_FOLDER && is_plain(file))
}

fn checksum(contents: &[u8]) -> String {
    hex::encode(Sha256::digest(contents))
}
