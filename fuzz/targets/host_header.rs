//! Runs [`lurgrt_fuzz::oracles::host_header`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lurgrt_fuzz::oracles::host_header(data));
