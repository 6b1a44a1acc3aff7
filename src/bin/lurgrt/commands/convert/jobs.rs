//! Which package goes where, settled before anything is written.

use std::collections::HashMap;
use std::path::{self, Path, PathBuf};

use anyhow::{bail, ensure};

use crate::input::{is_standard_stream, takes_standard_input};
use crate::output::follow_links;
use crate::search::{Found, find_packages};
use crate::terminal::show_path;

/// One package to convert.
#[derive(Debug)]
pub struct Job {
    pub source: PathBuf,
    /// Other inputs that lead to the same file and the same output.
    pub aliases: Vec<PathBuf>,
    /// `None` in a dry run.
    pub output: Option<PathBuf>,
    /// Whether the output is the source file, by any name.
    pub replaces_source: bool,
    /// Why it cannot be tried.
    pub obstacle: Option<String>,
}

pub fn plan(arguments: &[PathBuf], output: Option<&Path>, in_place: bool) -> anyhow::Result<Vec<Job>> {
    let is_lone_file = matches!(arguments, [only] if is_standard_stream(only) || !only.is_dir());
    let to_stream = output.is_some_and(is_standard_stream);
    ensure!(is_lone_file || !to_stream, "standard output takes one package; give -o a folder");
    let folder = output.filter(|output| !to_stream && (!is_lone_file || names_folder(output)));
    if let Some(folder) = folder.filter(|folder| folder.exists() && !folder.is_dir()) {
        bail!("with several inputs or a folder, -o must be a folder, and {} is not", show_path(folder));
    }
    let from_stream = takes_standard_input(arguments)?;
    ensure!(!from_stream || (!in_place && folder.is_none()), "standard input has no name; give -o a file, or -");

    // An output folder inside an input folder holds the results of earlier runs.
    let results = folder.and_then(|folder| folder.canonicalize().ok());
    let is_results = |path: &Path| results.is_some() && path.is_dir() && path.canonicalize().ok() == results;
    let found = find_packages(arguments, &is_results);
    ensure!(!found.is_empty(), "no packages found: no .lurgrt, .lurgrd or .lurgcp file");

    let jobs = found.into_iter().map(|found| {
        let output = match folder {
            Some(folder) => Some(folder.join(mirrored(&found, arguments))),
            None => output.map(Path::to_owned).or(in_place.then(|| found.path.clone())),
        };
        let obstacle = found.error.map(|error| format!("cannot read {}: {error}", show_path(&found.path)));
        Job { source: found.path, aliases: Vec::new(), output, replaces_source: false, obstacle }
    });
    Ok(without_clashes(jobs))
}

fn names_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(path::is_separator)
}

/// A package's place in the output folder. As with `cp -r`, a folder among several inputs keeps its name.
fn mirrored(found: &Found, arguments: &[PathBuf]) -> PathBuf {
    let root = &arguments[found.argument];
    let name = || root.file_name().map(PathBuf::from).or_else(|| Some(root.canonicalize().ok()?.file_name()?.into()));
    match found.path.strip_prefix(root).ok().filter(|inside| !inside.as_os_str().is_empty()) {
        Some(inside) if arguments.len() == 1 => inside.to_owned(),
        Some(inside) => name().unwrap_or_default().join(inside),
        None => name().unwrap_or_default(),
    }
}

/// Merges the jobs that are one, and stops those that would overwrite another's input or output.
fn without_clashes(planned: impl Iterator<Item = Job>) -> Vec<Job> {
    let (mut jobs, mut outputs) = (Vec::<Job>::new(), Vec::new());
    let mut known = HashMap::<(Place, Place), usize>::new();
    let (mut readers, mut writers) = (HashMap::new(), HashMap::<Place, Vec<usize>>::new());
    for mut job in planned {
        let output = job.output.as_deref().filter(|path| !is_standard_stream(path)).map(Place::of);
        if let Some(output) = output.filter(|_| !is_standard_stream(&job.source)) {
            let (source, index) = (Place::of(&job.source), jobs.len());
            let first = *known.entry((source.clone(), output.clone())).or_insert(index);
            if first != index {
                jobs[first].aliases.push(job.source);
                continue;
            }
            job.replaces_source = source == output;
            readers.entry(source).or_insert(index);
            writers.entry(output.clone()).or_default().push(index);
            outputs.push((index, output));
        }
        jobs.push(job);
    }
    for (index, output) in outputs {
        let rival = writers[&output].iter().find(|other| **other != index).map(|other| ("also the output of", *other));
        let victim = readers.get(&output).filter(|_| !jobs[index].replaces_source).map(|other| ("the input", *other));
        if let Some(((role, other), path)) = rival.or(victim).zip(jobs[index].output.as_deref()) {
            let [source, path, other] = [&jobs[index].source, path, &jobs[other].source].map(show_path);
            jobs[index].obstacle = Some(format!("cannot convert {source}: its output {path} is {role} {other}"));
        }
    }
    jobs
}

/// Where a path leads, whether or not a file is there yet. Two names of one file have one place.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Place(PathBuf);

impl Place {
    pub fn of(path: &Path) -> Self {
        let path = follow_links(path).and_then(path::absolute).unwrap_or_else(|_| path.to_owned());
        let resolve = |folder: &Path| Some((folder.canonicalize().ok()?, path.strip_prefix(folder).ok()?));
        let (mut real, rest) = path.ancestors().find_map(resolve).unwrap_or((PathBuf::new(), &path));
        for part in rest.components() {
            match part {
                path::Component::ParentDir => drop(real.pop()),
                _ => real.push(part),
            }
        }
        // These systems' usual file systems ignore letter case.
        Self(if cfg!(any(windows, target_os = "macos")) { real.to_string_lossy().to_lowercase().into() } else { real })
    }
}
