//! What must hold for any input. Each oracle is a plain function that panics if it does not.
//!
//! libFuzzer drives them from `fuzz/targets`, and `cargo test` from `tests/fuzzing`.

mod activation;
mod checks;
mod codec;
mod conversion;
mod text;

pub use activation::planner;
pub use checks::{shaders, structured, validate};
pub use codec::parse;
pub use conversion::convert;
pub use text::{host_header, pack};

use lurgrt::generate::Unstructured;
use lurgrt::package::Extent;
use lurgrt::{Diagnostic, Options};

/// Runs `work`, and insists that the most memory it holds at once is in proportion to its input.
///
/// libFuzzer's own limit on allocations works only under a sanitizer.
pub fn within_memory<T>(input_bytes: usize, work: impl FnOnce() -> T) -> T {
    const FIXED_BYTES: u64 = 128 << 10;
    // A 4-byte field can cost a 56-byte span, in a list that doubles, and its share of a finding.
    const PER_BYTE: u64 = 128;
    let mut result = None;
    let peak = allocation_counter::measure(|| result = Some(work())).bytes_max;
    let limit = FIXED_BYTES + PER_BYTE * input_bytes as u64;
    assert!(peak <= limit, "{peak} bytes were held for an input of {input_bytes}");
    result.expect("the work ran")
}

/// Choices from a package's generation identity: no rule reads it, so the fuzzer is free to steer with it.
fn settings(bytes: &[u8]) -> Unstructured<'_> {
    use lurgrt::format::limits::HEADER_BYTES;
    Unstructured::new(
        bytes.get(HEADER_BYTES - size_of::<lurgrt::package::Identity>()..HEADER_BYTES).unwrap_or_default(),
    )
}

fn choose<T: Clone>(settings: &mut Unstructured<'_>, options: &[T]) -> T {
    settings.choose(options).expect("there are options").clone()
}

fn view(settings: &mut Unstructured<'_>) -> Extent {
    let mut side = || choose(settings, &[1280, 0, 1, 720, 16384, 16385, u32::MAX]);
    let any = Extent::new(side(), side());
    choose(settings, &[Options::DEFAULT_VIEW, any])
}

/// Each finding says something, is safe to print, and points inside the file.
fn check_findings(findings: &[Diagnostic], file_bytes: usize) {
    for finding in findings {
        assert!(!finding.message.is_empty(), "{finding:?}");
        let excerpt = finding.excerpt.as_ref().map_or("", |excerpt| &excerpt.text);
        for text in [&*finding.message, &finding.found, &finding.expected, &finding.help, excerpt] {
            check_printable(text);
        }
        assert!(finding.offset.is_none_or(|offset| offset + finding.length <= file_bytes), "{finding:?}");
    }
}

fn check_printable(text: &str) {
    assert!(!text.contains(char::is_control), "a control character would reach the terminal: {text:?}");
}
