//! Writing files so that a failure leaves the old ones as they were.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use tempfile::TempPath;

use crate::input::is_standard_stream;
use crate::terminal::{self, show_path};

/// New contents beside their destination. Dropping it removes them.
#[derive(Debug)]
pub struct Staged {
    temporary: TempPath,
    destination: PathBuf,
}

impl Staged {
    /// Writes `bytes` beside the file that `path` leads to, with that file's mode and owner if it exists.
    pub fn new(path: &Path, bytes: &[u8]) -> anyhow::Result<Self> {
        Self::write(path, bytes).with_context(|| cannot_write(path))
    }

    fn write(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        survive_size_limit();
        let destination = follow_links(path)?;
        let existing = fs::metadata(&destination).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // Created like any other file, since tempfile's own mode is private.
        let file = tempfile::Builder::new().prefix(".lurgrt-").make_in(folder, |path| fs::File::create_new(path))?;
        let (mut file, temporary) = file.into_parts();
        file.write_all(bytes)?;
        if let Some(existing) = existing {
            #[cfg(unix)]
            keep_owner(&file, &existing);
            file.set_permissions(existing.permissions())?;
            // The old contents go with the rename, so the new ones must have reached the disk.
            file.sync_all()?;
        }
        Ok(Self { temporary, destination })
    }

    /// Renames the new contents into place.
    pub fn commit(self) -> anyhow::Result<()> {
        self.temporary
            .persist(&self.destination)
            .map_err(|error| error.error)
            .with_context(|| cannot_write(&self.destination))
    }
}

/// Only root may give a file away, and others only to a group of their own. Either refusal is no reason to stop.
#[cfg(unix)]
fn keep_owner(file: &fs::File, existing: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, None, Some(existing.gid()));
    let _ = fchown(file, Some(existing.uid()), None);
}

/// A file size limit kills a process by default, which would leave the temporary file and no message.
fn survive_size_limit() {
    #[cfg(unix)]
    {
        use std::sync::{Once, atomic::AtomicBool};
        static HANDLED: Once = Once::new();
        static RAISED: AtomicBool = AtomicBool::new(false);
        // Without the handler the destination is still safe, so a failure to set it is no reason to stop.
        HANDLED.call_once(|| drop(signal_hook::flag::register(signal_hook::consts::SIGXFSZ, &RAISED)));
    }
}

/// The file at the end of a chain of links, which need not exist yet.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = path.parent().unwrap_or(Path::new("")).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", show_path(path))
}

/// Replaces or creates a file in one step.
pub fn write_file(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    Staged::new(path, bytes)?.commit()
}

/// Fails as [`write_package`] would, so that long work need not be done first.
pub fn check_destination(path: &Path) -> anyhow::Result<()> {
    if is_standard_stream(path) { write_package(path, &[]) } else { Staged::new(path, &[]).map(drop) }
}

/// Writes a package to a file, or to `-` unless that is a terminal.
pub fn write_package(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    if !is_standard_stream(path) {
        return write_file(path, bytes);
    }
    ensure!(!io::stdout().is_terminal(), "a package is binary, and standard output is a terminal; name a file");
    terminal::print_raw(|out| out.write_all(bytes))
}
