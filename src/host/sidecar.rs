//! The `<package>.resources.json` file that the cooker writes for the editor.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use super::decode_text;
use crate::diagnostic::{Code, Diagnostic};
use crate::format::ResourceKind;
use crate::package::{Extent, Package};

/// Names for a package's resources, and its only checksum. The engine's runtime never reads it.
#[derive(Debug, Clone)]
pub struct Sidecar {
    text: String,
    generation: String,
    resources: Vec<ListedResource>,
    names: Vec<String>,
    /// The recorded checksum, and where its JSON string lies in `text`.
    checksum: Option<(String, std::ops::Range<usize>)>,
}

#[derive(Deserialize)]
struct Stored<'a> {
    version: u32,
    generation: String,
    resources: Vec<ListedResource>,
    #[serde(borrow)]
    runtime_sha256: Option<&'a RawValue>,
}

#[derive(Debug, Clone, Deserialize)]
struct ListedResource {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    extent: [u32; 2],
}

/// Why a sidecar could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SidecarError {
    /// The file could not be opened or read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// It is not the JSON that the cooker writes.
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    /// It has a version other than 1.
    #[error("sidecar version {0}, and only version 1 is known")]
    Version(u32),
}

impl Sidecar {
    /// Where the sidecar of this package file is.
    pub fn path_for(package: &Path) -> PathBuf {
        package.with_added_extension("resources.json")
    }

    /// Reads a sidecar. Unknown keys are allowed, since the cooker adds keys without raising the version.
    ///
    /// # Errors
    /// If it is not JSON, lacks a key that the editor needs, or has another version.
    pub fn parse(bytes: &[u8]) -> Result<Self, SidecarError> {
        let text = decode_text(bytes).into_owned();
        let Stored { version, generation, resources, runtime_sha256 } = serde_json::from_str(&text)?;
        if version != 1 {
            return Err(SidecarError::Version(version));
        }
        let locate = |raw: &RawValue| {
            let start = raw.get().as_ptr().addr() - text.as_ptr().addr();
            serde_json::from_str(raw.get()).map(|digits| (digits, start..start + raw.get().len()))
        };
        let checksum = runtime_sha256.map(locate).transpose()?;
        let names = resources.iter().map(|resource| resource.name.clone()).collect();
        Ok(Self { text, generation, resources, names, checksum })
    }

    /// The name of each resource, or no names if the editor would not take this sidecar for this package.
    pub fn resource_names(&self, package: &Package<'_>) -> &[String] {
        let belongs = self.generation_fault(package).or_else(|| self.resource_fault(package)).is_none();
        if belongs { &self.names } else { &[] }
    }

    /// Whether it records a checksum, and that is the checksum of these bytes.
    pub fn checksum_matches(&self, package_bytes: &[u8]) -> bool {
        self.checksum.is_some() && self.checksum_fault(package_bytes).is_none()
    }

    /// Its text with the checksum of these bytes in place of the recorded one. Nothing else changes.
    pub fn with_checksum_of(&self, package_bytes: &[u8]) -> String {
        let mut text = self.text.clone();
        if let Some((_, place)) = &self.checksum {
            text.replace_range(place.clone(), &format!("\"{}\"", sha256(package_bytes)));
        }
        text
    }

    /// A warning for each way in which it disagrees with the package.
    pub fn mismatches(&self, package: &Package<'_>, package_bytes: &[u8]) -> Vec<Diagnostic> {
        let checksum_fault = self.checksum_fault(package_bytes);
        [checksum_fault, self.generation_fault(package), self.resource_fault(package)].into_iter().flatten().collect()
    }

    fn checksum_fault(&self, package_bytes: &[u8]) -> Option<Diagnostic> {
        let (recorded, _) = self.checksum.as_ref()?;
        let actual = sha256(package_bytes);
        (!recorded.eq_ignore_ascii_case(&actual)).then(|| {
            let message = "the package is not the one that its sidecar was written for";
            Code::SIDECAR_CHECKSUM.unlocated(message, actual).expecting(recorded.escape_debug())
        })
    }

    fn generation_fault(&self, package: &Package<'_>) -> Option<Diagnostic> {
        let generation = package.generation_identity;
        (super::identity_from_hex(&self.generation) != Ok(generation)).then(|| {
            let message = "the sidecar is from another build";
            Code::SIDECAR_GENERATION.unlocated(message, self.generation.escape_debug()).expecting(generation)
        })
    }

    fn resource_fault(&self, package: &Package<'_>) -> Option<Diagnostic> {
        let fault = |found: String, expected: String| {
            Some(
                Code::SIDECAR_RESOURCES
                    .unlocated("the sidecar does not describe the package's resources", found)
                    .expecting(expected),
            )
        };
        if self.resources.len() != package.resources.len() {
            return fault(format!("{} resources", self.resources.len()), package.resources.len().to_string());
        }
        self.resources.iter().zip(&package.resources).enumerate().find_map(|(index, (listed, resource))| {
            let (name, extent) = (&listed.name, Extent::new(listed.extent[0], listed.extent[1]));
            let kind = match resource.kind {
                ResourceKind::Color => "ColorTexture",
                ResourceKind::Depth => "DepthTexture",
                ResourceKind::Buffer => "Buffer",
            };
            if !listed.kind.eq_ignore_ascii_case(kind) || extent != resource.stored_size() {
                let found = format!("resource {index} {name:?} as a {extent} {}", listed.kind.escape_debug());
                fault(found, format!("a {} {kind}", resource.stored_size()))
            } else if name.is_empty() || self.names[..index].contains(name) {
                fault(format!("resource {index} named {name:?}"), "a name of its own".into())
            } else {
                None
            }
        })
    }
}

fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}
