//! The device file: TOML that starts from a built-in device. Users store these, so keys are only ever added.

use std::fmt::Display;

use toml::{Table, Value};

use super::{Bound, Capability, Device, Limit};
use crate::diagnostic::excerpt;
use crate::format::UnknownName;
use crate::host::{TomlError, read_toml};

const SCHEMA: i64 = 1;

/// Why a device file could not be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeviceError {
    /// It is not TOML.
    #[error(transparent)]
    Toml(#[from] TomlError),
    /// It does not say which built-in device it starts from.
    #[error("`base` is missing; start the file with a line such as base = \"vulkan\"")]
    NoBase,
    /// It was written for a later release.
    #[error("the file has schema {0}, and this release reads schema {SCHEMA}")]
    Schema(i64),
    /// A key, or the device that `base` names, does not exist. Passing over a misspelt key would change the answer.
    #[error("{place}: {cause}")]
    Unknown {
        /// Where the name stands.
        place: &'static str,
        /// The name, and those that exist.
        cause: UnknownName,
    },
    /// One key is there in two spellings.
    #[error("`{0}` is set twice")]
    Repeated(String),
    /// A value does not suit its key.
    #[error("`{key}` is {found}; expected {expected}")]
    Value {
        /// The key.
        key: String,
        /// Its value.
        found: String,
        /// What it may be.
        expected: &'static str,
    },
}

impl Device {
    /// Reads a device file.
    ///
    /// # Errors
    /// If it is not TOML, or has a key or a value with no meaning.
    ///
    /// ```
    /// let text = "base = 'webgpu'\nbudget = '256 MiB'\n[limits]\nstorage_bindings = 10";
    /// assert_eq!(lurgrt::host::device::Device::from_toml(text.as_bytes())?.budget, Some(256 << 20));
    /// # Ok::<(), lurgrt::host::device::DeviceError>(())
    /// ```
    pub fn from_toml(bytes: &[u8]) -> Result<Self, DeviceError> {
        let table: Table = read_toml(bytes)?;
        // A later schema may have other keys, so it is the cause to name.
        if let Some(schema) = table.get("schema").and_then(Value::as_integer).filter(|schema| *schema != SCHEMA) {
            return Err(DeviceError::Schema(schema));
        }
        let keys = entries(&table, "the top level", &["schema", "base", "name", "budget", "capabilities", "limits"])?;
        let (_, base) = keys.iter().find(|(key, _)| *key == "base").ok_or(DeviceError::NoBase)?;
        let base = base.as_str().ok_or_else(|| unfit("base", base, "the name of a built-in device, in quotes"))?;
        let mut device: Self = base.parse().map_err(|cause| DeviceError::Unknown { place: "`base`", cause })?;
        device.name = format!("custom {}", device.name).into();
        for (key, value) in keys {
            let section = || value.as_table().ok_or_else(|| unfit(key, value, "a table"));
            match key {
                "schema" if value.as_integer() != Some(SCHEMA) => return Err(unfit(key, value, "1")),
                "name" => {
                    let name = value.as_str().map(str::trim).filter(|name| !name.is_empty());
                    device.name = name.ok_or_else(|| unfit(key, value, "some text, in quotes"))?.to_owned().into();
                }
                "budget" => device.budget = budget(value)?,
                "capabilities" => {
                    for (capability, value) in entries(section()?, "[capabilities]", Capability::ALL)? {
                        let is_present = value.as_bool().ok_or_else(|| unfit(capability, value, "true or false"))?;
                        device = device.with_capability(capability, is_present);
                    }
                }
                "limits" => {
                    for (limit, value) in entries(section()?, "[limits]", Limit::ALL)? {
                        device = device.with_limit(limit, bound(limit, value)?);
                    }
                }
                _ => {}
            }
        }
        Ok(device)
    }
}

/// A table's values by their known keys, in any letter case and with hyphens or underscores.
fn entries<'t, K: Copy + PartialEq + Display>(
    table: &'t Table,
    place: &'static str,
    known: &[K],
) -> Result<Vec<(K, &'t Value)>, DeviceError> {
    let mut entries: Vec<(K, &Value)> = Vec::new();
    for (name, value) in table {
        let key =
            UnknownName::find(name, known.iter().copied()).map_err(|cause| DeviceError::Unknown { place, cause })?;
        if entries.iter().any(|(earlier, _)| *earlier == key) {
            return Err(DeviceError::Repeated(key.to_string()));
        }
        entries.push((key, value));
    }
    Ok(entries)
}

fn unfit(key: impl Display, value: &Value, expected: &'static str) -> DeviceError {
    DeviceError::Value { key: key.to_string(), found: excerpt(&value.to_string()), expected }
}

fn is_word(value: &Value, word: &str) -> bool {
    value.as_str().is_some_and(|text| text.trim().eq_ignore_ascii_case(word))
}

fn count(value: &Value) -> Option<u64> {
    value.as_integer()?.try_into().ok()
}

/// MB and GB are left out: people use them for powers of ten and of two alike.
fn bytes(value: &Value) -> Option<u64> {
    let Some(text) = value.as_str() else { return count(value) };
    let text = text.trim().to_ascii_lowercase();
    let units = [("kib", 10), ("mib", 20), ("gib", 30)];
    let (number, shift) = units.into_iter().find_map(|(unit, shift)| Some((text.strip_suffix(unit)?, shift)))?;
    number.trim_end().parse::<u64>().ok()?.checked_mul(1 << shift)
}

fn budget(value: &Value) -> Result<Option<u64>, DeviceError> {
    const EXPECTED: &str = "a whole number of bytes, or of KiB, MiB or GiB as in \"512 MiB\", or \"none\"";
    if is_word(value, "none") {
        Ok(None)
    } else {
        bytes(value).map(Some).ok_or_else(|| unfit("budget", value, EXPECTED))
    }
}

fn bound(limit: Limit, value: &Value) -> Result<Bound, DeviceError> {
    let (amount, expected) = match limit {
        _ if is_word(value, "unknown") => return Ok(Bound::Unknown),
        Limit::BufferSize | Limit::StorageRange => {
            (bytes(value), "a whole number of bytes, or of KiB, MiB or GiB as in \"128 MiB\", or \"unknown\"")
        }
        Limit::UniformAlignment => {
            (count(value).filter(|bytes| bytes.is_power_of_two()), "a power of two, or \"unknown\"")
        }
        _ => (count(value), "a whole number from 0, or \"unknown\""),
    };
    amount.map(Bound::Exactly).ok_or_else(|| unfit(limit, value, expected))
}
