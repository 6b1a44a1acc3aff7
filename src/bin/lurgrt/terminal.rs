//! Standard output, colour, messages on standard error, and progress.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice, StripStream};
use anstyle::{AnsiColor, Style};
use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish};
use lurgrt::diagnostic::printable;

pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const ACCENT: Style = AnsiColor::Cyan.on_default().bold();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

const BUFFER_BYTES: usize = 64 << 10;

/// Writes text to standard output. Styles are dropped unless it is a terminal that wants them.
pub fn print<T>(write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> anyhow::Result<T> {
    if AutoStream::choice(&io::stdout()) != ColorChoice::Never {
        return print_to(anstream::stdout(), write);
    }
    // Stripping hands on each piece between two styles on its own, so it needs a buffer behind it too.
    let buffered: Box<dyn Write> = Box::new(BufWriter::with_capacity(BUFFER_BYTES, io::stdout()));
    print_to(StripStream::new(buffered), write)
}

/// Writes to standard output with every byte kept, for formats that programs read.
pub fn print_raw<T>(write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> anyhow::Result<T> {
    print_to(io::stdout(), write)
}

/// Writes text to standard error, for a report that must stay out of a package on standard output.
pub fn print_aside<T>(write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> anyhow::Result<T> {
    print_to(anstream::stderr(), write)
}

fn print_to<T>(stream: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> anyhow::Result<T> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, OutlivesReader(stream));
    write(&mut out).and_then(|value| out.flush().map(|()| value)).context("cannot write the output")
}

/// Ignores a closed pipe, so that the work goes on and the exit code stays true.
struct OutlivesReader<W>(W);

impl<W: Write> Write for OutlivesReader<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush())
    }
}

fn unless_closed(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

/// Says on standard error why something could not be done.
pub fn complain(message: impl Display) {
    // If standard error is gone too, the exit code is all that is left.
    let _ = print_aside(|out| writeln!(out, "{BAD}error{BAD:#}: {message}"));
}

/// A remark on standard error that does not change the result.
pub fn remark(message: impl Display) {
    let _ = print_aside(|out| writeln!(out, "{ACCENT}note{ACCENT:#}: {message}"));
}

/// A path as text, with control characters escaped.
pub fn show_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Such as `1 file` or `2 files`.
pub fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// A bar on standard error that shows only on a terminal, and only once the work has proved long.
pub struct Progress {
    total: u64,
    done: AtomicU64,
    /// When to start showing it, if ever.
    shown_from: Option<Instant>,
    bar: Mutex<Option<ProgressBar>>,
}

impl Progress {
    pub fn new(total: usize) -> Self {
        const PATIENCE: Duration = Duration::from_millis(400);
        let shown_from = (total > 1 && io::stderr().is_terminal()).then(|| Instant::now() + PATIENCE);
        Self { total: total as u64, done: AtomicU64::new(0), shown_from, bar: Mutex::new(None) }
    }

    /// Counts one piece of work as done. Any thread may call it.
    pub fn advance(&self) {
        let Some(shown_from) = self.shown_from else { return };
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        if Instant::now() > shown_from
            && let Ok(mut bar) = self.bar.lock()
        {
            bar.get_or_insert_with(|| ProgressBar::new(self.total).with_finish(ProgressFinish::AndClear))
                .set_position(done);
        }
    }

    /// Takes the bar off the screen until the next piece of work is done, so that results can be printed.
    pub fn clear(&self) {
        if let Ok(mut bar) = self.bar.lock() {
            bar.take();
        }
    }
}
