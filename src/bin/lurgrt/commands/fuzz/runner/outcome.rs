//! How a command ended, and what it said.

use std::fmt;
use std::process::ExitStatus;

use lurgrt::Status;
use lurgrt::diagnostic::printable;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ending {
    Accepted,
    Rejected,
    /// A persistent decoder named the engine's status.
    RejectedAs(Status),
    /// Any exit that is no verdict.
    Exit(i32),
    Signal(i32),
    Hang,
    /// A persistent decoder answered with some other line.
    NoVerdict,
}

impl Ending {
    /// For a process that judges one package.
    pub(super) fn of_run(status: ExitStatus) -> Self {
        match status.code() {
            Some(0) => Self::Accepted,
            Some(1) => Self::Rejected,
            _ => Self::of_death(status),
        }
    }

    /// For a process that should not have ended.
    pub(super) fn of_death(status: ExitStatus) -> Self {
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Self::Signal(signal);
        }
        Self::Exit(status.code().unwrap_or(-1))
    }

    pub fn is_verdict(self) -> bool {
        matches!(self, Self::Accepted | Self::Rejected | Self::RejectedAs(_))
    }

    /// Whether it is how a shell or a dynamic linker says that a program cannot run.
    pub fn is_failure_to_start(self) -> bool {
        matches!(self, Self::Exit(126 | 127))
    }
}

/// What the command does, as the rest of a sentence.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Accepted => write!(f, "accepts it"),
            Self::Rejected => write!(f, "rejects it"),
            Self::RejectedAs(status) => write!(f, "answers {status}"),
            Self::Exit(code) => write!(f, "exits with {code}"),
            Self::Signal(signal) => write!(f, "dies of signal {signal}"),
            Self::Hang => write!(f, "hangs"),
            Self::NoVerdict => write!(f, "answers with a line that is no verdict"),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Outcome {
    pub ending: Ending,
    /// The end of what it wrote, with `{}` for the package's path.
    pub output: String,
}

impl Outcome {
    /// The line that best says what happened, safe to print: a known report of a crash, or else the last.
    pub fn message(&self) -> String {
        const MARKS: [&str; 5] = ["SUMMARY: ", "panicked at ", "Assertion ", "runtime error: ", "what():"];
        const LONGEST: usize = 300;
        let mut lines = self.output.lines().map(str::trim).filter(|line| !line.is_empty());
        let marked = MARKS.iter().find_map(|mark| lines.clone().rfind(|line| line.contains(mark)));
        printable(&marked.or_else(|| lines.next_back()).unwrap_or_default().chars().take(LONGEST).collect::<String>())
    }

    /// The message without what varies from one package to the next: quoted text, and numbers but for line numbers.
    pub fn gist(&self) -> String {
        let message = self.message();
        let unquoted: String = message.split('"').step_by(2).collect();
        let (mut gist, mut in_number, mut previous) = (String::new(), false, [' '; 2]);
        for character in unquoted.chars() {
            let is_line_number = previous[0].is_alphabetic() && previous[1] == ':';
            let starts_number = character.is_ascii_digit() && !previous[1].is_alphanumeric() && !is_line_number;
            in_number = starts_number || (in_number && character.is_alphanumeric());
            if !in_number {
                gist.push(character);
            }
            previous = [previous[1], character];
        }
        gist
    }
}
