//! The shader compilers behind `--level compile`.

/// Finds the compilers once, and is shared by every thread of a run.
#[derive(Debug)]
pub struct Compilers;

impl Compilers {
    pub fn new() -> Self {
        Self
    }
}

impl lurgrt::validate::Compiler for Compilers {}
