//! Bringing a folder up to date without losing anyone's work.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use lurgrt::unpacked::{MANIFEST_BYTES, SHADER_FOLDER};

use super::receipt::{self, Receipt};
use crate::input;
use crate::output::Staged;
use crate::terminal::show_path;

type File<'f> = (&'f str, &'f [u8]);

/// What unpacking into a folder would do.
pub struct Update<'f> {
    folder: &'f Path,
    to_write: Vec<File<'f>>,
    receipt: Receipt,
    /// Files to be overwritten that are not as they were unpacked.
    pub edited: Vec<&'f str>,
    /// Files to be removed: unedited ones of stages that are gone.
    pub stale: Vec<String>,
}

impl<'f> Update<'f> {
    pub fn plan(folder: &'f Path, files: &[File<'f>]) -> anyhow::Result<Self> {
        ensure!(!folder.exists() || folder.is_dir(), "{} is not a folder", show_path(folder));
        let shaders = folder.join(SHADER_FOLDER);
        ensure!(!shaders.is_symlink(), "{} is a link, and unpack writes only inside its folder", show_path(&shaders));
        let earlier = match look_at(&folder.join(receipt::NAME))? {
            Found::Nothing => Receipt::default(),
            _ => Receipt::read(folder),
        };

        let (mut to_write, mut edited) = (Vec::new(), Vec::new());
        for &(name, contents) in files {
            match look_at(&folder.join(name))? {
                Found::File(existing) if existing == contents => continue,
                Found::File(existing) if earlier.vouches_for(name, &existing) => {}
                Found::Nothing => {}
                Found::File(_) | Found::LargeFile => edited.push(name),
            }
            to_write.push((name, contents));
        }
        let is_stale = |name: &&str| {
            files.iter().all(|(kept, _)| !kept.eq_ignore_ascii_case(name))
                && matches!(look_at(&folder.join(name)), Ok(Found::File(existing)) if earlier.vouches_for(name, &existing))
        };
        let stale = earlier.names().filter(is_stale).map(str::to_owned).collect();
        Ok(Self { folder, to_write, receipt: Receipt::of(files), edited, stale })
    }

    /// Every file is written beside its place before any is replaced.
    pub fn apply(&self) -> anyhow::Result<()> {
        let shaders = self.folder.join(SHADER_FOLDER);
        let new_folders: Vec<_> = shaders.ancestors().take_while(|folder| !folder.exists()).collect();
        let receipt = self.receipt.to_text();
        let files = self.to_write.iter().copied().chain([(receipt::NAME, receipt.as_bytes())]);
        let staged: anyhow::Result<Vec<_>> =
            files.map(|(name, bytes)| Staged::new(&self.folder.join(name), bytes)).collect();
        if staged.is_err() {
            // This removes only empty folders, and the failure to write is the one to report.
            new_folders.into_iter().for_each(|folder| drop(fs::remove_dir(folder)));
        }
        staged?.into_iter().try_for_each(Staged::commit)?;
        self.stale
            .iter()
            .map(|name| self.folder.join(name))
            .try_for_each(|path| fs::remove_file(&path).with_context(|| format!("cannot remove {}", show_path(&path))))
    }
}

enum Found {
    Nothing,
    File(Vec<u8>),
    /// Larger than any that unpack writes.
    LargeFile,
}

fn look_at(path: &Path) -> anyhow::Result<Found> {
    match fs::symlink_metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Found::Nothing),
        Err(error) => Err(error).with_context(|| format!("cannot look at {}", show_path(path))),
        Ok(found) if found.is_symlink() => {
            bail!("{} is a link, and unpack writes only inside its folder", show_path(path))
        }
        Ok(found) if !found.is_file() => bail!("{} is not a regular file", show_path(path)),
        Ok(found) if found.len() > MANIFEST_BYTES as u64 => Ok(Found::LargeFile),
        Ok(_) => input::read_file(path, MANIFEST_BYTES).map(Found::File),
    }
}
