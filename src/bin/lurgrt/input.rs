//! Reading packages and the files around them, never past a limit.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use lurgrt::format::limits;
use lurgrt::host::{self, Sidecar, SidecarError};
use lurgrt::package::Identity;
use lurgrt::validate::{Compiler, Surroundings, validate_in};
use lurgrt::{Diagnostic, Magic, Options, Package, Report};

use crate::compilers::Compilers;
use crate::terminal::show_path;

/// The most that is read of a device file or of `lurgrt.toml`.
pub const SETTINGS_FILE_BYTES: usize = 1 << 20;
/// The most that is read of a sidecar.
pub const SMALL_FILE_BYTES: usize = 4 << 20;
/// The most that is read of a host header, which spells out each byte of every shader.
const HEADER_FILE_BYTES: usize = 256 << 20;

/// Whether the path is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether one of these inputs is `-`. Two are an error.
pub fn takes_standard_input<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> anyhow::Result<bool> {
    let streams = paths.into_iter().filter(|path| is_standard_stream(path.as_ref())).count();
    ensure!(streams <= 1, "standard input can be read only once");
    Ok(streams == 1)
}

/// Memory that serves for one file after another.
#[derive(Debug, Default)]
pub struct Buffer(Vec<u8>);

impl Buffer {
    /// Reads a package, stopping one byte past the engine's limit. The decoder refuses such a length.
    pub fn read_package(&mut self, path: &Path) -> io::Result<&[u8]> {
        let length = self.read_up_to(path, limits::FILE_BYTES + 1)?;
        Ok(&self.0[..length])
    }

    /// Unlike `read_to_end`, this takes a file that fits the buffer in one call, with no look at its size.
    fn read_up_to(&mut self, path: &Path, limit: usize) -> io::Result<usize> {
        const FIRST_BYTES: usize = 256 << 10;
        let mut source: Box<dyn Read> =
            if is_standard_stream(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut length = 0;
        while length < limit {
            if length == self.0.len() {
                // Fresh zeroed memory costs nothing until it is used, so going straight to the limit is free.
                let mut larger = vec![0; if length == 0 { FIRST_BYTES.min(limit) } else { limit }];
                larger[..length].copy_from_slice(&self.0);
                self.0 = larger;
            }
            match source.read(&mut self.0[length..]) {
                Ok(0) => break,
                Ok(count) => length += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(length)
    }
}

fn read_owned(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut buffer = Buffer::default();
    let length = buffer.read_up_to(path, limit + 1)?;
    buffer.0.truncate(length);
    buffer.0.shrink_to_fit();
    Ok(buffer.0)
}

/// Reads one package from a file or from `-`, as [`Buffer::read_package`] does.
pub fn read_package(path: &Path) -> anyhow::Result<Vec<u8>> {
    read_owned(path, limits::FILE_BYTES).with_context(|| cannot_read(path))
}

/// Reads any other file, and refuses one over `limit` bytes.
pub fn read_file(path: &Path, limit: usize) -> anyhow::Result<Vec<u8>> {
    read_within(path, limit).with_context(|| cannot_read(path))
}

fn read_within(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let bytes = read_owned(path, limit)?;
    if bytes.len() > limit {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            format!("it is over the limit of {} MiB", limit >> 20),
        ));
    }
    Ok(bytes)
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", show_path(path))
}

/// Parses a package, retired content included. A refusal is the validator's finding.
pub fn parse(bytes: &[u8]) -> Result<Package<'_>, Box<Diagnostic>> {
    Package::parse(bytes).map_err(|error| Box::new(lurgrt::validate::explain_refusal(bytes, &error)))
}

/// The magic that a file's extension promises, if it is one of the three.
pub fn magic_of_name(path: &Path) -> Option<Magic> {
    Magic::from_extension(path.extension()?.to_str()?)
}

/// The sidecar beside a package file, if there is one.
pub fn read_sidecar(package: &Path) -> Option<Result<Sidecar, SidecarError>> {
    let path = Sidecar::path_for(package);
    let file = fs::metadata(&path).ok().filter(|_| !is_standard_stream(package))?;
    let bytes =
        if file.is_file() { read_within(&path, SMALL_FILE_BYTES) } else { Err(io::Error::other("not a regular file")) };
    Some(bytes.map_err(SidecarError::Io).and_then(|bytes| Sidecar::parse(&bytes)))
}

/// Validates a package together with the name and the sidecar that it has at `path`.
pub fn validate_at(path: &Path, bytes: &[u8], options: &Options, compilers: Option<&Compilers>) -> Report {
    let sidecar = read_sidecar(path);
    let mut around = Surroundings::default();
    around.extension = magic_of_name(path);
    around.sidecar = sidecar.as_ref();
    around.compiler = compilers.map(|compilers| compilers as &dyn Compiler);
    validate_in(bytes, options, around)
}

/// The names that a package's sidecar gives to its resources, or none if it has no sidecar that belongs to it.
pub fn resource_names(path: &Path, package: &Package<'_>) -> Vec<String> {
    read_sidecar(path).and_then(Result::ok).map(|sidecar| sidecar.resource_names(package).to_vec()).unwrap_or_default()
}

/// The value of `--host`: the path of a generated header, or the identity in hex.
pub fn host_identity(value: &Path) -> anyhow::Result<Identity> {
    let is_one_word = |text: &&str| text.trim().bytes().all(|byte| byte.is_ascii_alphanumeric());
    if let Some(text) = value.to_str().filter(is_one_word).filter(|_| !value.exists()) {
        return host::identity_from_hex(text).context("--host names no file and is no identity");
    }
    match host::identity_from_header(&read_file(value, HEADER_FILE_BYTES)?) {
        Ok(identity) => Ok(identity),
        Err(error) => bail!("{}: {error}", show_path(value)),
    }
}
