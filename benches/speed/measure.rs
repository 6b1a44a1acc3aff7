//! Timing on a noisy machine: the two sides of a ratio take turns, and each keeps its median.

use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Seconds per call of `ours` and of the `reference` that it is compared with.
#[derive(Debug, Clone, Copy)]
pub struct Timing {
    pub ours: f64,
    pub reference: f64,
}

impl Timing {
    pub fn speedup(self) -> f64 {
        self.reference / self.ours
    }

    /// Prints one row of the table.
    pub fn report(self, what: &str, reference: &str) -> Self {
        let ratio = match self.speedup() {
            speedup @ 1.0.. => format!("{speedup:.2}x as fast as"),
            speedup => format!("{:.2}x as long as", speedup.recip()),
        };
        row(what, &format!("{:>10}  {ratio:>20} {reference} ({})", seconds(self.ours), seconds(self.reference)));
        self
    }
}

/// Prints a row that is no ratio, such as a rate or a peak of memory.
pub fn row(what: &str, figure: &str) {
    println!("{what:<58}{figure}");
}

pub fn seconds(seconds: f64) -> String {
    format!("{:.1?}", Duration::from_secs_f64(seconds))
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// Times two jobs against each other. Dropping a job's result is part of its time.
pub fn compare<A, B>(mut ours: impl FnMut() -> A, mut reference: impl FnMut() -> B) -> Timing {
    const BUDGET: Duration = Duration::from_millis(300);
    const LEAST_TURNS: usize = 5;
    let (our_calls, their_calls) = (calls_per_turn(&mut ours), calls_per_turn(&mut reference));
    let (start, mut our_times, mut their_times) = (Instant::now(), Vec::new(), Vec::new());
    while our_times.len() < LEAST_TURNS || start.elapsed() < BUDGET {
        our_times.push(turn(&mut ours, our_calls));
        their_times.push(turn(&mut reference, their_calls));
    }
    Timing { ours: median(our_times), reference: median(their_times) }
}

/// Seconds per call of one job.
pub fn time<A>(job: impl FnMut() -> A) -> f64 {
    compare(job, || ()).ours
}

fn calls_per_turn<T>(job: &mut impl FnMut() -> T) -> u32 {
    const TURN_SECONDS: f64 = 0.0005;
    let mut calls = 1;
    while turn(job, calls) * f64::from(calls) < TURN_SECONDS && calls < 1 << 20 {
        calls *= 2;
    }
    calls
}

fn turn<T>(job: &mut impl FnMut() -> T, calls: u32) -> f64 {
    let start = Instant::now();
    for _ in 0..calls {
        black_box(job());
    }
    start.elapsed().as_secs_f64() / f64::from(calls)
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// The two steps that the engine's decoder takes before it reads a field: clearing its state and copying the file.
pub fn baseline(bytes: &[u8]) -> impl FnMut() {
    const STATE_BYTES: usize = 350_000;
    let (mut state, mut copy) = (vec![1_u8; STATE_BYTES], vec![1_u8; bytes.len()]);
    move || {
        black_box(&mut state).fill(0);
        black_box(&mut copy).copy_from_slice(black_box(bytes));
        black_box((&state, &copy));
    }
}

/// The `lurgrt` command with these arguments.
pub fn lurgrt<S: AsRef<std::ffi::OsStr>>(arguments: impl IntoIterator<Item = S>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lurgrt"));
    command.args(arguments);
    command
}

/// A job that runs a command with its output thrown away, and insists on its exit code.
pub fn running(mut command: Command, exit_code: i32) -> impl FnMut() {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    move || assert_eq!(command.status().expect("the command starts").code(), Some(exit_code), "{command:?}")
}

/// A command's peak resident memory in bytes, by GNU time. `None` where that is not installed.
pub fn peak_memory(command: &Command) -> Option<u64> {
    let mut timed = Command::new("time");
    timed.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args()).stdout(Stdio::null());
    let kibibytes: u64 = String::from_utf8(timed.output().ok()?.stderr).ok()?.lines().last()?.parse().ok()?;
    Some(kibibytes << 10)
}
