//! The activation planner, and the files that describe a host.

mod capabilities;
mod command;
mod device_file;
mod header;
mod memory;
mod messages;
mod outcomes;
mod selection;
mod steps;
#[path = "../support/mod.rs"]
mod support;

use lurgrt::activation::{Activation, Request, plan};
use lurgrt::host::device::Device;
use lurgrt::package::Stage;
use lurgrt::{Code, Package, Target};

fn sample(name: &str) -> Package<'static> {
    Package::parse(&support::sample(name)).unwrap().into_owned()
}

fn on<'p>(package: &'p Package<'p>, device: &'p Device) -> Activation<'p> {
    plan(package, &Request { device, ..Request::default() })
}

fn over<'p>(package: &'p Package<'p>, active: &'p Package<'p>) -> Activation<'p> {
    plan(package, &Request { active: Some(active.into()), ..Request::default() })
}

fn codes(activation: &Activation<'_>) -> Vec<Code> {
    activation.diagnostics.iter().map(|finding| finding.code).collect()
}

/// The package with its first target's stages copied to every other. The planner does not read their code.
fn on_every_target(mut package: Package<'static>) -> Package<'static> {
    let first = package.coverage().carried().iter().next().unwrap();
    let stages = std::mem::take(&mut package.stages);
    let spirv = [[3, 2, 0x23, 7]; 5].concat();
    for stage in stages.iter().filter(|stage| stage.target == first) {
        let copy = |target| Stage { target, artifact: [&spirv[..], &stage.artifact].concat().into(), ..stage.clone() };
        package.stages.extend(Target::ALL.map(copy));
    }
    package
}
