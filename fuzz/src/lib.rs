//! What the fuzz targets share.

pub mod oracles;

/// The structure-aware mutator, over libFuzzer's own, for targets whose input is a package.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let structured = lurgrt_mutator::mutate(&data[..size], most, seed, &lurgrt::generate::Config::default());
    let Some(bytes) = structured else { return libfuzzer_sys::fuzzer_mutate(data, size, most) };
    data[..bytes.len()].copy_from_slice(&bytes);
    bytes.len()
}
