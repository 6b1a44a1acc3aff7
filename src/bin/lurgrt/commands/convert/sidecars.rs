//! Keeping a sidecar with its package.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use lurgrt::host::{Sidecar, decode_text};
use lurgrt::{Code, Diagnostic, Package};

use super::jobs::{Job, Place};
use crate::input::{self, SMALL_FILE_BYTES};
use crate::output::{self, Staged, follow_links};
use crate::terminal::show_path;

/// A sidecar to write.
pub struct Update {
    path: PathBuf,
    contents: Vec<u8>,
    /// What is there now.
    previous: Option<Vec<u8>>,
}

/// What must be written beside `output` when the package's bytes go from the first to the second of `bytes`.
pub fn updates(
    job: &Job,
    output: &Path,
    package: &Package<'_>,
    bytes: [&[u8]; 2],
    findings: &mut Vec<Diagnostic>,
) -> anyhow::Result<Vec<Update>> {
    let sources = [&*job.source].into_iter().chain(job.aliases.iter().map(PathBuf::as_path));
    let moves: Vec<_> = if job.replaces_source {
        existing_beside(sources.chain([output])).into_iter().map(|path| (path.clone(), path)).collect()
    } else {
        let origin = existing_beside(sources).into_iter().next();
        let destination = Sidecar::path_for(output);
        let is_replaced = |path: &Path| origin.is_some() && Place::of(path) == Place::of(&destination);
        for leftover in existing_beside([output].into_iter()).iter().filter(|path| !is_replaced(path)) {
            findings.push(not_refreshed(leftover, "the sidecar of an earlier output").with_help("delete that sidecar"));
        }
        origin.map(|origin| (origin, destination)).into_iter().collect()
    };

    let mut updates = Vec::new();
    for (origin, path) in moves {
        let original = input::read_file(&origin, SMALL_FILE_BYTES)?;
        let contents = refreshed(&original, package, bytes).unwrap_or_else(|reason| {
            findings.push(not_refreshed(&origin, &reason));
            original
        });
        let previous = path.is_file().then(|| input::read_file(&path, SMALL_FILE_BYTES)).transpose()?;
        if previous.as_ref() != Some(&contents) {
            let is_shared = !job.replaces_source && Place::of(&origin) == Place::of(&path);
            ensure!(!is_shared, "{} leads to the input's sidecar, which would no longer match", show_path(&path));
            updates.push(Update { path, contents, previous });
        }
    }
    Ok(updates)
}

/// The sidecars of these packages, each once. One may lie beside a link, and one beside the file that it leads to.
fn existing_beside<'a>(packages: impl Iterator<Item = &'a Path>) -> Vec<PathBuf> {
    let files = packages.filter(|path| !input::is_standard_stream(path));
    let names = files.flat_map(|path| [path.to_owned()].into_iter().chain(follow_links(path)));
    let mut sidecars: Vec<PathBuf> = Vec::new();
    for path in names.map(|name| Sidecar::path_for(&name)).filter(|path| path.is_file()) {
        if !sidecars.iter().any(|known| *known == path || Place::of(known) == Place::of(&path)) {
            sidecars.push(path);
        }
    }
    sidecars
}

/// A checksum that was wrong stays wrong: refreshing it would vouch for a package that may be damaged.
fn refreshed(original: &[u8], package: &Package<'_>, [old, new]: [&[u8]; 2]) -> Result<Vec<u8>, String> {
    let sidecar = Sidecar::parse(original).map_err(|error| lurgrt::diagnostic::printable(&error.to_string()))?;
    if !sidecar.checksum_matches(old) {
        let is_stale = sidecar.mismatches(package, old).iter().any(|finding| finding.code == Code::SIDECAR_CHECKSUM);
        return if is_stale { Err("the checksum of another package".into()) } else { Ok(original.to_owned()) };
    }
    if str::from_utf8(original).is_err() && decode_text(original).contains(char::REPLACEMENT_CHARACTER) {
        return Err("text that is neither UTF-8 nor UTF-16".into());
    }
    Ok(sidecar.with_checksum_of(new).into_bytes())
}

fn not_refreshed(path: &Path, reason: &str) -> Diagnostic {
    Code::SIDECAR_NOT_REFRESHED.unlocated(format_args!("the checksum in {} was not refreshed", show_path(path)), reason)
}

/// Moves the sidecars into place and then the package, as the cooker does, or else leaves all as they were.
pub fn commit_with(updates: &[Update], package: Staged) -> anyhow::Result<()> {
    let staged = updates.iter().map(|update| Staged::new(&update.path, &update.contents));
    let staged = staged.collect::<anyhow::Result<Vec<_>>>()?;
    for (committed, file) in staged.into_iter().chain([package]).enumerate() {
        if let Err(error) = file.commit() {
            return Err(match updates[..committed].iter().try_for_each(Update::undo) {
                Ok(()) => error,
                Err(second) => error.context(format!("the sidecar could not be put back ({second:#})")),
            });
        }
    }
    Ok(())
}

impl Update {
    fn undo(&self) -> anyhow::Result<()> {
        match &self.previous {
            Some(previous) => output::write_file(&self.path, previous),
            None => Ok(fs::remove_file(follow_links(&self.path)?)?),
        }
    }
}
