//! A child process that does not outlive its use, and what it writes.

use std::io::{self, PipeWriter, Read};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use wait_timeout::ChildExt;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The user asked to stop.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

impl Interrupted {
    pub(super) fn check() -> Result<(), Self> {
        if INTERRUPTED.load(Ordering::Relaxed) { Err(Self) } else { Ok(()) }
    }
}

/// Turns Ctrl-C into [`Interrupted`]. Children have their own process groups, so it does not reach them by itself.
pub fn catch_interrupts() -> anyhow::Result<()> {
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)).context("cannot catch Ctrl-C")
}

/// Calls `wait` with short stretches of time until it gives something, and looks for an interrupt between them.
pub(super) fn wait_for<T>(
    timeout: Duration,
    mut wait: impl FnMut(Duration) -> io::Result<Option<T>>,
) -> anyhow::Result<Option<T>> {
    const STRETCH: Duration = Duration::from_millis(50);
    let start = Instant::now();
    loop {
        let left = timeout.saturating_sub(start.elapsed());
        let found = wait(left.min(STRETCH)).context("cannot wait for the command")?;
        Interrupted::check()?;
        if found.is_some() || left.is_zero() {
            return Ok(found);
        }
    }
}

/// Dropping it kills the process and, on Unix, all that it started.
pub(super) struct Process(Child);

impl Process {
    /// Takes the command so that its ends of any pipes are closed.
    pub fn start(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn().map(Self)
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        self.0.stdin.take().zip(self.0.stdout.take())
    }

    /// `None` if it still runs after `timeout`.
    pub fn wait(&mut self, timeout: Duration) -> anyhow::Result<Option<ExitStatus>> {
        wait_for(timeout, |stretch| self.0.wait_timeout(stretch))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Killing fails only where there is nothing left to kill.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Drains a pipe, so that a talkative child never blocks, and keeps the end of what came.
pub(super) struct Output {
    kept: Arc<Mutex<Vec<u8>>>,
    /// Disconnects when the pipe closes.
    open: Receiver<()>,
}

impl Output {
    const KEPT_BYTES: usize = 1 << 20;

    pub fn collect() -> io::Result<(Self, PipeWriter)> {
        let ((mut reader, writer), (opened, open)) = (io::pipe()?, mpsc::channel());
        let kept = Arc::default();
        let output = Self { kept: Arc::clone(&kept), open };
        thread::Builder::new().spawn(move || {
            let mut piece = [0; 8 << 10];
            loop {
                let length = match reader.read(&mut piece) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    Ok(0) | Err(_) => break drop(opened),
                    Ok(length) => length,
                };
                let mut kept = lock(&kept);
                kept.extend_from_slice(&piece[..length]);
                if kept.len() > 2 * Self::KEPT_BYTES {
                    kept.drain(..Self::KEPT_BYTES);
                }
            }
        })?;
        Ok((output, writer))
    }

    pub fn clear(&self) {
        lock(&self.kept).clear();
    }

    /// What came, once the process has ended.
    pub fn finish(&self) -> String {
        // Something that the process started may have escaped with the pipe.
        const PATIENCE: Duration = Duration::from_secs(1);
        let _ = self.open.recv_timeout(PATIENCE);
        String::from_utf8_lossy(&lock(&self.kept)).into_owned()
    }
}

fn lock(kept: &Mutex<Vec<u8>>) -> MutexGuard<'_, Vec<u8>> {
    kept.lock().unwrap_or_else(PoisonError::into_inner)
}
