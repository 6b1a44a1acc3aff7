//! The child process in which `validate --level compile` runs naga.

use std::path::Path;

use anyhow::Context;
use lurgrt::format::limits;

use crate::{Answer, compilers::naga, input, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: &Args) -> anyhow::Result<Answer> {
    let source = input::read_file(Path::new("-"), limits::ARTIFACT_BYTES)?;
    let verdict = naga::judge(str::from_utf8(&source).context("the shader is not UTF-8")?);
    terminal::print(|out| Ok(serde_json::to_writer(out, &verdict)?))?;
    Ok(Answer::Yes)
}
