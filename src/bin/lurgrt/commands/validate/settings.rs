//! Flags laid over the settings file.

use std::str::FromStr;

use lurgrt::{Code, Options, Severity};

use super::Args;
use super::config::{Config, Parsed};
use crate::{input, terminal, values};

/// What `--deny` takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Denial {
    Warnings,
    Code(Code),
}

impl FromStr for Denial {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("warnings") { Ok(Self::Warnings) } else { values::code(text).map(Self::Code) }
    }
}

impl Denial {
    fn code(self) -> Option<Code> {
        match self {
            Self::Code(code) => Some(code),
            Self::Warnings => None,
        }
    }
}

/// A flag replaces the file's value. Lists of codes add up, and where they disagree about a code the flag wins.
pub fn merge(args: &Args, config: &Config) -> anyhow::Result<Options> {
    let file = &config.settings;
    let defaults = Options::default();
    let targets = if args.target.is_empty() {
        Parsed::all(&file.targets).collect()
    } else {
        args.target.iter().copied().collect()
    };

    let allow: Vec<Code> = Parsed::all(&file.allow).chain(args.allow.iter().copied()).collect();
    for code in allow.iter().filter(|code| code.severity() == Severity::Error) {
        terminal::remark(format_args!("only warnings can be allowed, so {code} stays where it is an error"));
    }
    let overruled = |denial: &Denial| denial.code().is_some_and(|code| args.allow.contains(&code));
    let denials: Vec<Denial> =
        Parsed::all(&file.deny).filter(|denial| !overruled(denial)).chain(args.deny.iter().copied()).collect();

    Ok(Options {
        level: args.level.or(Parsed::get(file.level)).unwrap_or(defaults.level),
        engine: args.engine.or(Parsed::get(file.engine)),
        targets,
        view: args.view.or(Parsed::get(file.view)).unwrap_or(defaults.view),
        host: args.host.as_deref().map(input::host_identity).transpose()?,
        allow,
        deny: denials.iter().filter_map(|denial| denial.code()).collect(),
        deny_warnings: denials.contains(&Denial::Warnings),
    })
}
