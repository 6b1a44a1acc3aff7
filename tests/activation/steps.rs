//! Carries out the steps of many reloads on a model host, which refuses whatever a real one could not do.

use std::collections::HashSet;

use lurgrt::activation::{Activation, Binding, Outcome, Pipeline, Purpose, Released, Request, Step, plan};
use lurgrt::format::Role;
use lurgrt::host::device::Device;
use lurgrt::package::ResourceId;
use lurgrt::{Code, Magic, Package};

use crate::{on, support};

/// What one generation holds.
#[derive(Debug, Default, PartialEq)]
struct Generation {
    memory: HashSet<Purpose>,
    shaders: HashSet<Role>,
    pipelines: HashSet<Pipeline>,
    bytes: u64,
}

/// Runs the steps before the switch, and gives what they made and the steps after it.
fn prepare<'a, 'p>(package: &Package<'_>, activation: &'a Activation<'p>) -> (Generation, &'a [Step<'p>]) {
    let switch = activation.steps.iter().position(|step| *step == Step::Switch).expect("a switch");
    let (mut made, mut images, mut passes, mut slots) = (Generation::default(), HashSet::new(), 0, HashSet::new());
    let backing = |id: ResourceId| package.resources[id.index()].backing.unwrap();
    for step in &activation.steps[..switch] {
        let is_sound = match *step {
            Step::Allocate(allocation) => {
                made.bytes += allocation.bytes.unwrap_or(0);
                if let Purpose::Image(id) | Purpose::StorageTarget(id) = allocation.purpose {
                    images.insert(id);
                }
                made.memory.insert(allocation.purpose)
            }
            Step::UseSurface { resource, .. } => images.insert(resource),
            Step::BuildShader(it) => Some(it.stage.target) == activation.target && made.shaders.insert(it.stage.role),
            Step::BuildPipeline(pipeline) => {
                let has_shaders = match pipeline {
                    Pipeline::Draw { vertex, fragment } => made.shaders.is_superset(&[vertex, fragment].into()),
                    Pipeline::Kernel(kernel) => made.shaders.contains(&kernel),
                    Pipeline::Upscale(_) => true,
                };
                has_shaders && made.pipelines.insert(pipeline)
            }
            Step::BindUniforms(range) => {
                made.pipelines.contains(&range.pipeline) && made.memory.contains(&Purpose::UniformValues(range.binding))
            }
            Step::PreparePass(pass) => {
                passes += 1;
                let attachments = pass.color.iter().chain(&pass.depth).map(|attachment| attachment.backing);
                let covers = pass.dispatch.is_some_and(|it| it.groups.area() * it.workgroup.area() >= it.items.area());
                pass.index + 1 == passes
                    && pass.resolve.iter().chain([&pass.pipeline]).all(|pipeline| made.pipelines.contains(pipeline))
                    && attachments.chain(pass.source).all(|image| images.contains(&image))
                    && pass.pass.is_ray() == covers
                    && pass.pass.is_ray() == made.memory.contains(&Purpose::RayState(pass.index))
            }
            Step::Bind(slot) => {
                let exists = match slot.binding {
                    Binding::Memory(purpose) => made.memory.contains(&purpose),
                    Binding::Sampled(id) | Binding::Written(id) => images.contains(&backing(id)),
                    _ => true,
                };
                exists && slot.pass + 1 == passes && slots.insert((slot.pass, slot.slot))
            }
            Step::Switch | Step::Release(_) => false,
        };
        assert!(is_sound, "{step:?}");
    }
    assert_eq!(passes, package.passes.len());
    (made, &activation.steps[switch + 1..])
}

/// What the steps after the switch release. Nothing else may come there.
fn released(steps: &[Step<'_>]) -> Generation {
    let mut gone = Generation::default();
    for step in steps {
        let is_first_release = match *step {
            Step::Release(Released::Pipeline(pipeline)) => gone.pipelines.insert(pipeline),
            Step::Release(Released::Shader(role)) => gone.shaders.insert(role),
            Step::Release(Released::Memory(allocation)) => {
                gone.bytes += allocation.bytes.unwrap_or(0);
                gone.memory.insert(allocation.purpose)
            }
            _ => false,
        };
        assert!(is_first_release, "{step:?}");
    }
    gone
}

#[test]
fn every_pair_of_conformance_packages_reloads_atomically() {
    let files = support::conformance_packages();
    let mut packages: Vec<_> = files.values().map(|bytes| Package::parse(bytes).unwrap()).collect();
    // With one identity for all, a restart hides no pair.
    packages.iter_mut().for_each(|package| package.interface_identity = Default::default());
    let devices = Device::built_ins();
    let (mut swapped, mut refused) = (0, 0);
    for (index, active) in packages.iter().enumerate() {
        let runs = |device: &&Device| on(active, device).outcome == Outcome::Activates;
        // Each active package takes the next device that it runs on.
        let Some(device) = devices.iter().cycle().skip(index).take(devices.len()).find(runs) else { continue };
        let (old, _) = prepare(active, &on(active, device));
        for package in &packages {
            let activation = plan(package, &Request { active: Some(active.into()), device, ..Request::default() });
            assert_eq!(activation.outcome == Outcome::Activates, activation.cause().is_none());
            if activation.outcome != Outcome::Activates {
                assert_eq!(activation.steps, []);
                refused += 1;
                continue;
            }
            let ((new, after_switch), memory) = (prepare(package, &activation), activation.memory.unwrap());
            assert_eq!(released(after_switch), old);
            assert_eq!(
                (memory.total_bytes, memory.active_bytes, memory.peak_bytes),
                (new.bytes, old.bytes, new.bytes + old.bytes)
            );
            swapped += 1;
        }
    }
    println!("{swapped} swapped, {refused} refused");
    assert!(swapped > 10_000 && refused > 5_000, "{swapped} swapped, {refused} refused");
}

#[test]
fn every_admitted_case_has_sound_steps_or_a_cause() {
    let mut activated = 0;
    for case in support::cases().filter(|case| case.plan == Some(lurgrt::Status::Ready)) {
        let package = Package::parse(&case.bytes).unwrap();
        let activation = plan(&package, &Request::default());
        match activation.cause() {
            Some(cause) => assert_eq!(cause.code == Code::NOT_A_RUNTIME_PACKAGE, package.magic != Magic::Runtime),
            None => {
                let (made, after_switch) = prepare(&package, &activation);
                assert_eq!(
                    (made.bytes, after_switch),
                    (activation.memory.unwrap().total_bytes, &[][..]),
                    "{}",
                    case.name
                );
                activated += 1;
            }
        }
    }
    assert!(activated > 1000, "{activated}");
}
