//! Reading an unpacked folder, and nothing outside it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub struct Source {
    root: PathBuf,
    read: Vec<PathBuf>,
}

impl Source {
    pub fn open(folder: &Path) -> io::Result<Self> {
        Ok(Self { root: fs::canonicalize(folder)?, read: Vec::new() })
    }

    /// Reads a file, stopping one byte past `limit`. Links are followed while they stay inside.
    pub fn read(&mut self, name: &str, limit: usize) -> io::Result<Vec<u8>> {
        let path = fs::canonicalize(name.split('/').fold(self.root.clone(), |path, part| path.join(part)))?;
        if !path.starts_with(&self.root) {
            return Err(io::Error::other("a link leads out of the folder; copy the file in"));
        }
        // Opening a pipe would wait for ever.
        let found = fs::metadata(&path)?;
        if !found.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let most = limit as u64 + 1;
        let mut bytes = Vec::with_capacity(found.len().min(most) as usize);
        File::open(&path)?.take(most).read_to_end(&mut bytes)?;
        self.read.push(path);
        Ok(bytes)
    }

    /// Whether `path` leads to one of the files that were read.
    pub fn has_read(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|path| self.read.contains(&path))
    }
}
