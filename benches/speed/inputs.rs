//! The packages that every feature is timed on.

use std::path::{Path, PathBuf};

use lurgrt::Package;
use lurgrt::format::limits;
use lurgrt::package::Stage;

use crate::support::{self, MAIN_SAMPLES};

pub struct Input {
    pub name: &'static str,
    pub bytes: Vec<u8>,
}

impl Input {
    /// Writes it into a folder, for the command to read.
    pub fn save_in(&self, folder: &Path) -> PathBuf {
        let path = folder.join(self.name).with_extension("lurgrt");
        std::fs::write(&path, &self.bytes).expect("the folder is writable");
        path
    }
}

pub fn main_samples() -> Vec<Input> {
    MAIN_SAMPLES.map(|name| Input { name, bytes: support::sample(name) }).into()
}

/// A tiny package, a typical one, one with full tables, and one of 16 MiB. All are valid.
pub fn range() -> Vec<Input> {
    let conformance = |name, file| Input { name, bytes: support::read(&format!("conformance/packages/{file}.lurgrt")) };
    vec![
        conformance("tiny", "flat-v03"),
        Input { name: "deferred-v33", bytes: support::sample("deferred-v33") },
        conformance("full-tables", "wide-limits-v40"),
        largest(),
    ]
}

/// A valid version-23 package just under the size limit, grown by repeating its text shaders in comments.
pub fn largest() -> Input {
    let bytes = support::sample("prepass-v23");
    let mut package = Package::parse(&bytes).expect("the sample parses");
    let has_twin = |stage: &Stage<'_>| stage.role.technique().is_some() && stage.role.inputs().len() > 1;
    let grows = |stage: &Stage<'_>| stage.target.is_text() && !has_twin(stage);
    let share = (limits::FILE_BYTES - bytes.len()) / package.stages.iter().filter(|stage| grows(stage)).count() / 4 * 4;
    for stage in package.stages.iter_mut().filter(|stage| grows(stage)) {
        let comment =
            String::from_utf8_lossy(&stage.artifact).lines().map(|line| format!("\n// {line}")).collect::<String>();
        stage.artifact.to_mut().extend(comment.bytes().cycle().take(share - 4).chain(*b"// \n"));
    }
    Input { name: "16-MiB", bytes: package.to_bytes().expect("it is within the limits") }
}
