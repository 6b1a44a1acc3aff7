//! The settings file, `lurgrt.toml`.

use std::fmt::Display;
use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use anyhow::Context;
use globset::{GlobBuilder, GlobSet};
use lurgrt::package::Extent;
use lurgrt::{Code, Level, Target, Version};
use serde::de::{Deserialize, Deserializer, Error};

use super::settings::Denial;
use crate::input;
use crate::terminal::show_path;

const FILE_NAME: &str = "lurgrt.toml";

#[derive(Debug, Default)]
pub struct Config {
    pub settings: Settings,
    /// The folder that `exclude` is relative to, and its patterns.
    excluded: Option<(PathBuf, GlobSet)>,
}

#[derive(Debug, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub level: Option<Parsed<Level>>,
    pub engine: Option<Parsed<Version>>,
    pub targets: Vec<Parsed<Target>>,
    pub view: Option<Parsed<Extent>>,
    pub allow: Vec<Parsed<Code>>,
    pub deny: Vec<Parsed<Denial>>,
    exclude: Vec<String>,
}

/// A value that is written as it is on the command line.
#[derive(Debug, Clone, Copy)]
pub struct Parsed<T>(T);

impl<T: Copy> Parsed<T> {
    pub fn get(value: Option<Self>) -> Option<T> {
        value.map(|parsed| parsed.0)
    }

    pub fn all(values: &[Self]) -> impl Iterator<Item = T> {
        values.iter().map(|parsed| parsed.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => text,
            other => other.to_string(),
        };
        text.parse().map(Self).map_err(D::Error::custom)
    }
}

impl Config {
    /// Reads the named file, or else the nearest one from the current folder up. With neither, all is default.
    pub fn load(named: Option<&Path>) -> anyhow::Result<Self> {
        let nearest = || {
            std::env::current_dir().ok()?.ancestors().map(|folder| folder.join(FILE_NAME)).find(|path| path.is_file())
        };
        match named.map(Path::to_owned).or_else(nearest) {
            Some(path) => Self::parse(&input::read_file(&path, input::SETTINGS_FILE_BYTES)?, &path)
                .with_context(|| show_path(&path)),
            None => Ok(Self::default()),
        }
    }

    fn parse(bytes: &[u8], path: &Path) -> anyhow::Result<Self> {
        let settings: Settings = lurgrt::host::read_toml(bytes)?;
        if settings.exclude.is_empty() {
            return Ok(Self { settings, excluded: None });
        }
        let mut patterns = GlobSet::builder();
        for pattern in &settings.exclude {
            // As in .gitignore, a pattern with no slash before its end matches at any depth.
            let pattern = pattern.replace('\\', "/");
            let pattern = pattern.trim_end_matches('/');
            let anchor = if pattern.contains('/') { "" } else { "**/" };
            let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
            for below in ["", "/**"] {
                patterns.add(GlobBuilder::new(&format!("{anchor}{pattern}{below}")).literal_separator(true).build()?);
            }
        }
        let folder = resolved(path).and_then(|path| path.parent().map(Path::to_owned)).unwrap_or_default();
        Ok(Self { settings, excluded: Some((folder, patterns.build()?)) })
    }

    /// Whether a path found in a folder is to be left out.
    pub fn excludes(&self, path: &Path) -> bool {
        let Some((folder, patterns)) = &self.excluded else { return false };
        resolved(path).is_some_and(|path| path.strip_prefix(folder).is_ok_and(|relative| patterns.is_match(relative)))
    }
}

/// The absolute path with no `..` in it. Links keep their names, since patterns speak of those.
fn resolved(path: &Path) -> Option<PathBuf> {
    let mut resolved = PathBuf::new();
    for component in std::path::absolute(path).ok()?.components() {
        if component == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(component);
        }
    }
    Some(resolved)
}
