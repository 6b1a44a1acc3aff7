//! Makes a file smaller while something stays true of it: by structure first, then by bytes.
//!
//! The file need not be valid. Start from [`shrink`].

mod bytes;
mod downgrade;
mod edit;
mod outline;
mod search;
mod structure;

use std::convert::Infallible;
use std::ops::ControlFlow;

use search::Search;

/// The effort that [`shrink`] spends at most. A candidate costs 1, and 1 more for each 256 KiB of it.
pub const DEFAULT_EFFORT: usize = 20_000;

/// What [`shrink_within`] reached.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shrunk<Stop> {
    /// The smallest file that passed the test, which is the input if no other did.
    pub bytes: Vec<u8>,
    /// How many candidates were tested.
    pub attempts: usize,
    /// Why the search ended.
    pub end: End<Stop>,
}

/// Why a search ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum End<Stop> {
    /// No step makes the file smaller or plainer.
    Finished,
    /// The effort was spent.
    OutOfEffort,
    /// The test broke off.
    Stopped(Stop),
}

/// The smallest file found for which `keeps` holds. It is taken to hold for `bytes`.
///
/// Records go with their counts, and the indices after them move down, so a valid package can stay valid and a faulty
/// one can keep its one fault. The result depends only on the input and on the answers of `keeps`.
///
/// ```
/// use lurgrt::Package;
/// use lurgrt::generate::shrink::shrink;
///
/// let bytes = std::fs::read("corpus/samples/pathtracer-v33.lurgrt")?;
/// let small = shrink(&bytes, |candidate| Package::parse(candidate).is_ok_and(|package| package.has_ray_pass()));
/// assert!(small.len() < 200);
/// assert_eq!(Package::parse(&small)?.passes.len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn shrink(bytes: &[u8], mut keeps: impl FnMut(&[u8]) -> bool) -> Vec<u8> {
    shrink_within::<Infallible>(bytes, DEFAULT_EFFORT, |candidate| ControlFlow::Continue(keeps(candidate))).bytes
}

/// As [`shrink`], with a limit on the [effort](DEFAULT_EFFORT) and a test that may break off.
pub fn shrink_within<Stop>(
    bytes: &[u8],
    effort: usize,
    mut keeps: impl FnMut(&[u8]) -> ControlFlow<Stop, bool>,
) -> Shrunk<Stop> {
    let mut stop = None;
    let mut test = |candidate: &[u8]| keeps(candidate).map_break(|reason| stop = Some(reason));
    let mut search = Search::new(bytes, effort, &mut test);
    let is_finished = run(&mut search).is_continue();
    let (bytes, attempts) = search.finish();
    let end = if is_finished { End::Finished } else { stop.map_or(End::OutOfEffort, End::Stopped) };
    Shrunk { bytes, attempts, end }
}

/// Cuts at the byte level blur the structure, so they wait until it has nothing more to give.
fn run(search: &mut Search<'_>) -> ControlFlow<()> {
    search.repeat(|search| {
        search.repeat(|search| {
            structure::remove_records(search)?;
            structure::shorten_texts(search)?;
            downgrade::lower_version(search)?;
            structure::reset_words(search)
        })?;
        bytes::remove(search)
    })?;
    bytes::blank(search)
}
