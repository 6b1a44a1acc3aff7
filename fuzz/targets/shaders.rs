//! Runs [`lurgrt_fuzz::oracles::shaders`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lurgrt_fuzz::oracles::shaders(data));
