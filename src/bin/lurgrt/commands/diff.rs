use crate::Answer;

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: &Args) -> anyhow::Result<Answer> {
    anyhow::bail!("not available yet")
}
