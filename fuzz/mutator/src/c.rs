//! The functions of `include/lurgrt_mutator.h`, which documents them.

use std::cell::RefCell;
use std::slice;

use lurgrt::generate::Config;
use lurgrt::{Magic, Package, Version};

/// 0, or a number that this release does not know, stands for the newest.
fn engine(number: u32) -> Version {
    Version::new(number).unwrap_or(Version::NEWEST)
}

/// # Safety
/// `data` is null, or has `size` bytes that nothing writes during the call.
unsafe fn input<'a>(data: *const u8, size: usize) -> &'a [u8] {
    // SAFETY: the caller vouches for the bytes, and null is ruled out.
    if data.is_null() { &[] } else { unsafe { slice::from_raw_parts(data, size) } }
}

/// # Safety
/// `data` is null, or has `size` bytes to read and room to write `max_size`.
#[unsafe(no_mangle)]
unsafe extern "C" fn lurgrt_mutate(data: *mut u8, size: usize, max_size: usize, seed: u32, newest: u32) -> usize {
    thread_local!(static CONFIG: RefCell<Config> = RefCell::default());
    // SAFETY: as the caller vouches. The borrow ends before the write below.
    let (bytes, newest) = (unsafe { input(data, size) }, engine(newest));
    let mutated = CONFIG.with_borrow_mut(|config| {
        if config.versions().last() != Some(&newest) {
            *config = Config::new(Version::OLDEST..=newest, Magic::Runtime).ok()?;
        }
        crate::mutate(bytes, max_size, seed, config)
    });
    let Some(mutated) = mutated.filter(|mutated| !data.is_null() && mutated.len() <= max_size) else { return 0 };
    // SAFETY: there is room for `max_size` bytes, and `mutated` is no longer and is memory of our own.
    unsafe { data.copy_from_nonoverlapping(mutated.as_ptr(), mutated.len()) };
    mutated.len()
}

/// # Safety
/// `data` is null, or has `size` bytes to read.
#[unsafe(no_mangle)]
unsafe extern "C" fn lurgrt_decodes(data: *const u8, size: usize, newest: u32) -> bool {
    // SAFETY: as the caller vouches.
    let bytes = unsafe { input(data, size) };
    Package::parse_as_engine(bytes, engine(newest)).is_ok_and(|package| package.magic == Magic::Runtime)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_only_within_the_room_and_tells_the_verdict() {
        const ROOM: usize = 1500;
        let (mut buffer, mut size, mut decoded) = ([0xAA; 2 * ROOM], 0, 0);
        for seed in 0..300 {
            // SAFETY: the buffer is larger than both sizes.
            unsafe {
                size =
                    Some(lurgrt_mutate(buffer.as_mut_ptr(), size, ROOM, seed, 12)).filter(|n| *n > 0).unwrap_or(size);
                decoded += u32::from(lurgrt_decodes(buffer.as_ptr(), size, 12));
            }
        }
        assert!(buffer[ROOM..].iter().all(|byte| *byte == 0xAA));
        assert!((100..300).contains(&decoded), "{decoded}");
    }

    #[test]
    fn null_is_an_empty_input() {
        // SAFETY: null is allowed.
        unsafe {
            assert!((0..20).all(|seed| lurgrt_mutate(std::ptr::null_mut(), 0, 4096, seed, 0) == 0));
            assert!(!lurgrt_decodes(std::ptr::null(), 0, 0));
        }
    }
}
