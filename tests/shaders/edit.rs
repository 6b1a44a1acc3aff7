//! Changing one stage of a sample, and reading what the validator says about shaders.

use lurgrt::diagnostic::Group;
use lurgrt::format::{Role, Technique};
use lurgrt::package::Stage;
use lurgrt::{Diagnostic, Options, Package, Target};

use crate::support;

/// A valid package, and the stage of it that is being changed.
#[derive(Clone)]
pub struct Edit {
    pub package: Package<'static>,
    index: usize,
}

impl Edit {
    pub fn new(package: Package<'static>, role: Role, target: Target) -> Self {
        let index = package.stages.iter().position(|stage| stage.role == role && stage.target == target).unwrap();
        Self { package, index }
    }

    pub fn sample(name: &str, role: Role, target: Target) -> Self {
        Self::new(Package::parse(&support::sample(name)).unwrap().into_owned(), role, target)
    }

    /// Reads slot 0: a float2 at byte 0, a float at 8 and a float4 at 16, in 32 bytes.
    pub fn vertex(target: Target) -> Self {
        Self::sample("masked-uniforms-v12", Technique::COLOR_AND_DEPTH.roles().unwrap()[0], target)
    }

    /// Reads slot 1: a float4 at byte 0 and a float at 16, in 32 bytes.
    pub fn fragment(target: Target) -> Self {
        Self::sample("masked-uniforms-v12", Technique::COLOR_AND_DEPTH.roles().unwrap()[1], target)
    }

    /// Recorded as 8x8x1, for a pass without native ray queries.
    pub fn kernel(target: Target) -> Self {
        Self::sample("compute-bvh-v43", Role::SCENE_RAY_COMPUTE, target)
    }

    pub fn stage(mut self, change: impl FnOnce(&mut Stage<'static>)) -> Self {
        change(&mut self.package.stages[self.index]);
        self
    }

    pub fn package(mut self, change: impl FnOnce(&mut Package<'static>)) -> Self {
        change(&mut self.package);
        self
    }

    pub fn entry(self, name: &'static str) -> Self {
        self.stage(|stage| stage.entry = name.into())
    }

    pub fn artifact(self, artifact: impl AsRef<[u8]>) -> Self {
        self.stage(|stage| stage.artifact = artifact.as_ref().to_vec().into())
    }

    pub fn current_artifact(&self) -> Vec<u8> {
        self.package.stages[self.index].artifact.to_vec()
    }

    pub fn replace(self, old: &str, new: &str) -> Self {
        let text = String::from_utf8(self.current_artifact()).unwrap();
        assert!(text.contains(old), "{old:?} is not in the shader");
        self.artifact(text.replace(old, new))
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.package.to_bytes().unwrap()
    }

    pub fn findings(&self) -> Vec<Diagnostic> {
        shader_findings(&self.bytes())
    }

    /// Such as `error[entry-not-found]`, or nothing.
    pub fn verdict(&self) -> String {
        verdict(&self.findings())
    }
}

pub fn shader_findings(bytes: &[u8]) -> Vec<Diagnostic> {
    let findings = lurgrt::validate(bytes, &Options::default()).diagnostics;
    findings.into_iter().filter(|finding| Group::SHADERS.codes.contains(&finding.code)).collect()
}

pub fn verdict(findings: &[Diagnostic]) -> String {
    findings.iter().map(|finding| format!("{}[{}]", finding.severity, finding.code)).collect::<Vec<_>>().join(" ")
}

/// Tries each text as the stage's artifact.
#[track_caller]
pub fn assert_verdicts(edit: &Edit, expected: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(edit.clone().artifact(text).verdict(), expected, "{text}");
    }
}
