//! Devices: what a backend can do, and its limits.
