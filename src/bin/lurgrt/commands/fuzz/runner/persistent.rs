//! One process that answers many packages: a length and the bytes go in, and one line comes back.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use lurgrt::Status;

use super::process::{Output, Process, wait_for};
use super::{Ending, Outcome};

const LONGEST_LINE: u64 = 64 << 10;

pub(super) struct Server {
    /// Both are `None` once it has failed.
    process: Option<Process>,
    requests: Option<Sender<Vec<u8>>>,
    lines: Receiver<Vec<u8>>,
    errors: Output,
}

impl Server {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let (errors, pipe) = Output::collect()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(pipe);
        let mut process = Process::start(command)?;
        let (stdin, stdout) = process.take_pipes().expect("both were asked for");
        let ((requests, requested), (answered, lines)) = (mpsc::channel(), mpsc::channel());
        // Either pipe can block for ever, so another thread uses them while this one keeps the time.
        thread::Builder::new().spawn(move || converse(stdin, stdout, &requested, &answered))?;
        Ok(Self { process: Some(process), requests: Some(requests), lines, errors })
    }

    /// After any ending but a verdict, the process is gone.
    pub fn ask(&mut self, package: &[u8], timeout: Duration) -> anyhow::Result<Outcome> {
        let request = [&u32::try_from(package.len())?.to_le_bytes(), package].concat();
        // If the conversation is over, the lack of an answer says so.
        let _ = self.requests.as_ref().map(|requests| requests.send(request));
        let answer = wait_for(timeout, |stretch| {
            Ok(Some(self.lines.recv_timeout(stretch)).filter(|answer| *answer != Err(RecvTimeoutError::Timeout)))
        })?;
        let ending = match answer {
            Some(Ok(line)) => {
                let outcome = read_verdict(&String::from_utf8_lossy(&line));
                self.process.take_if(|_| !outcome.ending.is_verdict());
                // Not before asking: what the decoder said as it started belongs to its first package.
                self.errors.clear();
                return Ok(outcome);
            }
            Some(Err(_)) => {
                let status = self.process.as_mut().map(|process| process.wait(timeout)).transpose()?;
                status.flatten().map_or(Ending::Hang, Ending::of_death)
            }
            None => Ending::Hang,
        };
        self.process = None;
        Ok(Outcome { ending, output: self.errors.finish() })
    }
}

/// Closes the decoder's input and gives it a moment to end by itself, as it must to write a coverage profile.
impl Drop for Server {
    fn drop(&mut self) {
        self.requests = None;
        let _ = self.process.as_mut().map(|process| process.wait(Duration::from_secs(1)));
    }
}

/// Ends, and so disconnects `lines`, when either pipe closes.
fn converse(mut stdin: ChildStdin, stdout: ChildStdout, requests: &Receiver<Vec<u8>>, lines: &Sender<Vec<u8>>) {
    let mut stdout = BufReader::new(stdout);
    for request in requests {
        let mut line = Vec::new();
        // A decoder that stopped reading may still have answered, or said why not.
        let _ = stdin.write_all(&request);
        let read = stdout.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
        if !matches!(read, Ok(1..)) || lines.send(line).is_err() {
            return;
        }
    }
}

/// The first word is the verdict, and the rest is the decoder's reason.
fn read_verdict(line: &str) -> Outcome {
    let line = line.trim().trim_start_matches('\u{feff}');
    let (word, reason) = line.split_once([' ', '\t', ':']).unwrap_or((line, ""));
    let is = |name: &str| word.eq_ignore_ascii_case(name);
    let ending = if ["accept", "accepted", "0"].into_iter().any(is) {
        Ending::Accepted
    } else if ["reject", "rejected", "1"].into_iter().any(is) {
        Ending::Rejected
    } else if let Some(status) = Status::ALL.into_iter().find(|status| is(status.name())) {
        if status == Status::Ready { Ending::Accepted } else { Ending::RejectedAs(status) }
    } else {
        return Outcome { ending: Ending::NoVerdict, output: line.into() };
    };
    Outcome { ending, output: reason.into() }
}
