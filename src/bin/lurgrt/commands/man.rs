//! `lurgrt man`.

use std::path::{Path, PathBuf};

use clap::CommandFactory;

use crate::{Answer, Cli, output};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  lurgrt man --out ~/.local/share/man/man1")]
pub struct Args {
    /// The folder for the pages
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let commands = root.get_subcommands().filter(|command| !command.is_hide_set());
    [&root].into_iter().chain(commands).try_for_each(|command| write_page(command, &args.out))?;
    Ok(Answer::Yes)
}

fn write_page(command: &clap::Command, folder: &Path) -> anyhow::Result<()> {
    let (page, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
    page.render(&mut text)?;
    output::write_file(&folder.join(page.get_filename()), &text)
}
