//! Finding the packages that the arguments name.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::input::{is_standard_stream, magic_of_name};

/// A package to read, or a place that could not be searched.
#[derive(Debug)]
pub struct Found {
    pub path: PathBuf,
    /// The index of the argument that led here.
    pub argument: usize,
    /// Why it cannot be read, if the search showed that.
    pub error: Option<io::Error>,
}

/// Each argument that is no folder, and the packages in each folder by name. Git-ignored files count.
///
/// Whatever `is_excluded` accepts is left out of a folder.
pub fn find_packages(arguments: &[PathBuf], is_excluded: &dyn Fn(&Path) -> bool) -> Vec<Found> {
    let mut found = Vec::new();
    for (argument, root) in arguments.iter().enumerate() {
        if is_standard_stream(root) || !root.is_dir() {
            found.push(Found { path: root.clone(), argument, error: None });
            continue;
        }
        let mut searched = Searched(root.canonicalize().into_iter().collect());
        let walk = WalkDir::new(root).follow_links(true).min_depth(1).into_iter();
        let start = found.len();
        for entry in walk.filter_entry(|entry| !is_excluded(entry.path()) && searched.is_new(entry)) {
            found.extend(classify(entry, root).map(|(path, error)| Found { path, argument, error }));
        }
        found[start..].sort_unstable_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
    }
    found
}

fn classify(entry: Result<DirEntry, walkdir::Error>, root: &Path) -> Option<(PathBuf, Option<io::Error>)> {
    match entry {
        Ok(entry) if entry.file_type().is_dir() || magic_of_name(entry.path()).is_none() => None,
        Ok(entry) if entry.file_type().is_file() => Some((entry.into_path(), None)),
        // Opening a pipe would wait for ever.
        Ok(entry) => Some((entry.into_path(), Some(io::Error::other("not a regular file")))),
        Err(error) => {
            let path = error.path().unwrap_or(root).to_owned();
            // A loop, or a dangling link that is not named like a package, hides nothing.
            let may_hide_packages = path.is_dir() || magic_of_name(&path).is_some();
            error.into_io_error().filter(|_| may_hide_packages).map(|error| (path, Some(error)))
        }
    }
}

/// The real folders whose trees the search covers, so that links never lead through one twice.
struct Searched(Vec<PathBuf>);

impl Searched {
    fn is_new(&mut self, entry: &DirEntry) -> bool {
        if !entry.file_type().is_dir() || (!entry.path_is_symlink() && self.0.len() == 1) {
            return true;
        }
        let Ok(real) = entry.path().canonicalize() else { return true };
        if !entry.path_is_symlink() {
            return !self.0.contains(&real);
        }
        let is_new = !self.0.iter().any(|tree| real.starts_with(tree));
        self.0.extend(is_new.then_some(real));
        is_new
    }
}
