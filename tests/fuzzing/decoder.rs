//! The example decoder, for the tests and the benchmarks.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Builds it, since Cargo does not when one suite is asked for.
pub fn path() -> &'static Path {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| {
        let build = escargot::CargoBuild::new().example("decoder").current_release();
        build.run().expect("the example builds").path().to_owned()
    });
    &PATH
}
