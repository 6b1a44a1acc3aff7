//! The shader compilers behind `--level compile`. Each runs as a child process, so none can take the run down.

mod child;
mod glslang;
pub mod naga;
mod spirv_val;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use lurgrt::Target;
use lurgrt::format::ShaderKind;
use lurgrt::validate::{Compilation, Compiler, Shader};
use sha2::{Digest, Sha256};

use child::{NoVerdict, Tool};

/// All that a verdict depends on. Only GLSL needs to be told its stage.
type Key = (Target, Option<ShaderKind>, [u8; 32]);

/// Finds each compiler when it is first needed, and is shared by every thread of a run.
#[derive(Debug, Default)]
pub struct Compilers {
    spirv_val: OnceLock<Result<Tool, NoVerdict>>,
    glslang: OnceLock<Result<Tool, NoVerdict>>,
    /// A thread that meets an artifact that another is compiling waits for that verdict.
    verdicts: Mutex<HashMap<Key, Arc<OnceLock<Compilation>>>>,
}

impl Compilers {
    pub fn new() -> Self {
        Self::default()
    }

    fn run(&self, shader: Shader<'_>) -> Result<Compilation, NoVerdict> {
        match shader.target {
            Target::Wgsl => naga::compile(shader.artifact),
            Target::Spirv => spirv_val::compile(self.spirv_val.get_or_init(spirv_val::find).as_ref()?, shader.artifact),
            Target::GlslEs => glslang::compile(self.glslang.get_or_init(glslang::find).as_ref()?, shader),
            Target::Metal | Target::Dxil => Err(format!("lurgrt runs no compiler for {}", shader.target)),
        }
    }
}

impl Compiler for Compilers {
    fn compile(&self, shader: Shader<'_>) -> Compilation {
        let stage = (shader.target == Target::GlslEs).then_some(shader.kind);
        let key = (shader.target, stage, Sha256::digest(shader.artifact).into());
        let verdict = Arc::clone(self.verdicts.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default());
        verdict.get_or_init(|| self.run(shader).unwrap_or_else(|reason| Compilation::NotChecked { reason })).clone()
    }
}
