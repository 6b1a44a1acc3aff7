//! Runs [`lurgrt_fuzz::oracles::convert`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lurgrt_fuzz::oracles::convert(data));
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    lurgrt_fuzz::mutate(data, size, most, seed)
});
