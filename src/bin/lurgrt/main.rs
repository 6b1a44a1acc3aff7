//! The `lurgrt` command. Files, child processes, terminals and report formats live only here.

mod commands;
mod compilers;
mod input;
mod output;
mod report;
mod search;
mod terminal;
mod values;

use std::process::ExitCode;

use clap::Parser;
use lurgrt::diagnostic::printable;

/// Read, validate, convert, plan and fuzz the Ludus engine's render-graph packages.
#[derive(Debug, Parser)]
#[command(name = "lurgrt", version, max_term_width = 100, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const EXIT_CODES: &str = "Exit codes: 0 all is well, 1 the answer is no, 2 it could not be asked.";

/// How a command ends. A later one wins over an earlier one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Answer {
    /// All is well.
    Yes = 0,
    /// Invalid, refused, different, will not activate, or findings.
    No = 1,
    /// Bad usage, an unreadable file, or no packages found.
    NotAsked = 2,
}

impl Answer {
    fn yes_if(all_is_well: bool) -> Self {
        if all_is_well { Self::Yes } else { Self::No }
    }
}

fn main() -> ExitCode {
    let answer = match Cli::try_parse() {
        Ok(cli) => cli.command.run().unwrap_or_else(|error| {
            let message = printable(&format!("{error:#}"));
            terminal::complain(&message);
            report_failure_as_json(&message)
        }),
        Err(error) => {
            if error.use_stderr() {
                let text = error.to_string();
                let paragraph = text.trim_start_matches("error: ").lines().take_while(|line| !line.is_empty());
                report_failure_as_json(&paragraph.map(str::trim).collect::<Vec<_>>().join(" "));
            }
            error.exit()
        }
    };
    ExitCode::from(answer as u8)
}

/// A script that asked for JSON gets one object on every path, even when the arguments did not parse.
fn report_failure_as_json(message: &str) -> Answer {
    let arguments: Vec<_> = std::env::args_os().take_while(|argument| argument != "--").collect();
    let asked =
        |pair: &[std::ffi::OsString]| pair[1] == "--format=json" || (pair[0] == "--format" && pair[1] == "json");
    if arguments.windows(2).any(asked) {
        // The failure is on stderr already, and a second one has nowhere to go.
        let _ = report::json::print(&serde_json::json!({ "error": message }));
    }
    Answer::NotAsked
}
