//! `lurgrt completions`.

use clap::CommandFactory;

use crate::{Answer, Cli, terminal};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  lurgrt completions bash > ~/.local/share/bash-completion/completions/lurgrt
  lurgrt completions powershell | Out-String | Invoke-Expression")]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    // The generator panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "lurgrt", &mut script);
    terminal::print_raw(|out| out.write_all(&script))?;
    Ok(Answer::Yes)
}
