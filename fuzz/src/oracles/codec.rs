use lurgrt::{Package, Status};

use super::within_memory;

/// Any bytes are refused with a located fault, or are written back exactly.
pub fn parse(bytes: &[u8]) {
    within_memory(bytes.len(), || match Package::parse(bytes) {
        Ok(package) => assert!(package.to_bytes_unchecked().is_ok_and(|written| written == bytes), "{package:?}"),
        Err(error) => {
            assert_ne!(error.status(), Status::Ready);
            assert!(error.diagnostic().offset.is_some_and(|offset| offset <= bytes.len()), "{error:?}");
        }
    });
}
