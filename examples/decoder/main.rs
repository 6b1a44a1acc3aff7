//! A decoder for `lurgrt fuzz` to test, and the model of both ways to talk to it.
//!
//! ```text
//! lurgrt fuzz --out findings -- decoder {}
//! lurgrt fuzz --out findings --persistent -- decoder
//! ```
//!
//! It wraps this crate's own decoder, so nothing is found until `--fault NAME` plants one of [`faults::ALL`].
//! `--engine N` makes it an older engine, and with `--plan` it admits the plan too.

mod faults;

use std::error::Error;
use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::{env, fs};

use lurgrt::{Level, Options, Status};

struct Decoder {
    options: Options,
    faults: Vec<faults::Fault>,
}

impl Decoder {
    fn decode(&self, bytes: &[u8]) -> Status {
        let verdict = lurgrt::validate(bytes, &self.options).engine;
        self.faults.iter().fold(verdict.plan.unwrap_or(verdict.decode), |status, fault| fault(bytes, status))
    }

    /// The persistent protocol: a 4-byte little-endian length and the package in, one flushed line out.
    fn serve(&self) -> io::Result<()> {
        let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
        let (mut length, mut package) = ([0; 4], Vec::new());
        while input.read_exact(&mut length).is_ok() {
            package.resize(u32::from_le_bytes(length) as usize, 0);
            input.read_exact(&mut package)?;
            // `accept` and `reject` would do. With the engine's own word, that is compared too.
            writeln!(output, "{}", self.decode(&package))?;
            output.flush()?;
        }
        Ok(())
    }
}

/// Whether the package was accepted.
fn run() -> Result<bool, Box<dyn Error>> {
    let mut decoder = Decoder { options: Options { level: Level::Decode, ..Options::default() }, faults: Vec::new() };
    let (mut arguments, mut file) = (env::args().skip(1), None);
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().ok_or(format!("{argument} needs a value"));
        match argument.as_str() {
            "--plan" => decoder.options.level = Level::Plan,
            "--engine" => decoder.options.engine = Some(value()?.parse()?),
            "--fault" => decoder.faults.push(faults::named(&value()?)?),
            _ => file = Some(argument),
        }
    }
    match file {
        Some(file) => Ok(decoder.decode(&fs::read(file)?) == Status::Ready),
        None => Ok(decoder.serve().map(|()| true)?),
    }
}

fn main() -> ExitCode {
    match run() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}
