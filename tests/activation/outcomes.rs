//! The outcome, in the engine's order of checks.

use lurgrt::activation::{CandidateState, InterfaceSource, Outcome, Request, ShaderChange, Step, plan};
use lurgrt::format::{Load, Role};
use lurgrt::host::device::{Capability, Device};
use lurgrt::package::Identity;
use lurgrt::{Code, Magic, Package, Status, Target};

use crate::support::{self, base};
use crate::{codes, on, on_every_target, over, sample};

#[test]
fn each_fault_hides_the_later_ones() {
    struct Reload {
        package: Package<'static>,
        active: Package<'static>,
        device: Device,
    }
    let (package, device) = (sample("deferred-v33"), Device::built_in(Target::Spirv));
    let (mut reload, mut seen) = (Reload { active: package.clone(), package, device }, Vec::new());
    let faults: [fn(&mut Reload); 8] = [
        |_| {},
        |it| it.active.cameras.push(Default::default()),
        |it| it.device.budget = Some(1),
        |it| it.device.target = Some(Target::Dxil),
        |it| it.device = it.device.clone().with_capability(Capability::HalfFloatTargets, false),
        |it| it.package.passes[0].depth_load = Load::Load,
        |it| it.package.interface_identity = Identity::default(),
        |it| it.package.magic = Magic::Capture,
    ];
    for (index, add_fault) in faults.into_iter().enumerate() {
        add_fault(&mut reload);
        let Reload { package, active, device } = &reload;
        let activation = plan(package, &Request { active: Some(active.into()), device, ..Request::default() });
        assert_eq!(activation.steps.is_empty(), index > 0);
        seen.push((activation.outcome, activation.state, activation.cause().map(|cause| cause.code)));
    }
    let failed = |code| (Outcome::Refused, CandidateState::Failed, Some(code));
    let expected = [
        (Outcome::Activates, CandidateState::Preparing, None),
        failed(Code::CAMERA_COUNT_DIFFERS),
        failed(Code::OVER_BUDGET),
        failed(Code::TARGET_NOT_RUNNABLE),
        failed(Code::MISSING_CAPABILITY),
        failed(Code::UNDEFINED_DEPTH_LOAD),
        (Outcome::RestartRequired, CandidateState::RestartRequired, Some(Code::FOREIGN_INTERFACE)),
        (Outcome::Refused, CandidateState::None, Some(Code::NOT_A_RUNTIME_PACKAGE)),
    ];
    assert_eq!(seen, expected);
}

#[test]
fn the_identity_is_the_hosts_before_the_active_packages() {
    let (old, new) = (sample("masked-uniforms-v12"), sample("masked-uniforms-v12-new-interface"));
    let ask = |host: Option<&Package<'_>>, active: bool| {
        let (host, active) = (host.map(|host| host.interface_identity), active.then(|| (&old).into()));
        let activation = plan(&new, &Request { host, active, ..Request::default() });
        (activation.outcome, activation.interface, codes(&activation).contains(&Code::ACTIVE_CANNOT_RUN))
    };
    assert_eq!(ask(None, false), (Outcome::Activates, InterfaceSource::NotChecked, false));
    assert_eq!(ask(None, true), (Outcome::RestartRequired, InterfaceSource::Active, false));
    assert_eq!(ask(Some(&old), false), (Outcome::RestartRequired, InterfaceSource::Host, false));
    assert_eq!(ask(Some(&new), true), (Outcome::Activates, InterfaceSource::Host, true));
}

#[test]
fn a_refusal_has_the_status_that_the_conformance_cases_give() {
    let mut compared = 0;
    for case in support::cases().filter(|case| case.plan.is_some_and(|status| status != Status::Ready)) {
        let package = Package::parse(&case.bytes).unwrap();
        // The cases take the first refusal over all targets, and the planner runs one.
        if package.magic == Magic::Runtime && case.rule.as_deref() != Some("U9") {
            assert_eq!(on(&package, &Device::UNLIMITED).status(), case.plan, "{}", case.name);
            compared += 1;
        }
    }
    assert!(compared > 1000, "{compared}");
}

#[test]
fn the_target_is_the_lowest_complete_one_that_the_active_package_has_too() {
    let mut package = on_every_target(sample("deferred-v33"));
    let target = |package: &Package<'_>| on(package, &Device::UNLIMITED).target;
    assert_eq!(target(&package), Some(Target::Metal));
    assert_eq!(over(&package, &sample("deferred-v33")).target, Some(Target::Spirv));
    package.stages.retain(|stage| (stage.role, stage.target) != (Role::FORWARD_DEPTH, Target::Metal));
    assert_eq!(target(&package), Some(Target::Spirv));

    let mut package = sample("masked-uniforms-v12");
    package.uniforms.blocks.retain(|block| block.target != Target::Metal);
    package.uniforms.fields.retain(|field| field.target != Target::Metal);
    assert_eq!((target(&package), on(&package, &Device::UNLIMITED).outcome), (Some(Target::Spirv), Outcome::Activates));
}

#[test]
fn shaders_are_marked_only_against_an_active_package() {
    let marked = |activation: lurgrt::activation::Activation<'_>, change| -> Vec<Role> {
        let shaders =
            activation.steps.iter().filter_map(|step| if let Step::BuildShader(it) = step { Some(it) } else { None });
        shaders.filter(|shader| shader.change == change).map(|shader| shader.stage.role).collect()
    };
    let (old, new) = (sample("deferred-v33"), sample("deferred-v33-edited"));
    assert_eq!(marked(over(&new, &old), Some(ShaderChange::Changed)), [Role::DEFERRED_LIGHTING_FRAGMENT]);
    assert_eq!(marked(over(&new, &old), Some(ShaderChange::Unchanged)).len(), 13);
    assert_eq!(marked(on(&new, &Device::UNLIMITED), None).len(), 14);

    let mut older = old.clone();
    older.stages.retain(|stage| stage.role != Role::DEFERRED_OPAQUE_GBUFFER_FRAGMENT);
    assert_eq!(marked(over(&old, &older), Some(ShaderChange::Added)), [Role::DEFERRED_OPAQUE_GBUFFER_FRAGMENT]);
}

#[test]
fn one_more_pass_is_one_change() {
    let (new, mut old) = (sample("pathtracer-v33"), sample("pathtracer-v33"));
    old.passes.remove(0);
    assert_eq!(format!("{:?}", over(&new, &old).changes), "[Added(Passes, 0)]");
    assert_eq!(format!("{:?}", over(&old, &new).changes), "[Removed(Passes, 0)]");
}

#[test]
fn a_ray_plan_with_no_kernel_is_refused() {
    let mut package = sample("compute-bvh-v43");
    package.stages.retain(|stage| stage.role.technique().is_some());
    assert_eq!(on(&package, &Device::UNLIMITED).outcome, Outcome::Refused);

    let mut package = base("loop-v18");
    package.stages.retain(|stage| stage.role.technique().is_some());
    assert_eq!(codes(&on(&package, &Device::UNLIMITED)), [Code::RAY_PLAN_WITHOUT_KERNEL]);
    assert_eq!(on(&package, &Device::UNLIMITED).outcome, Outcome::Refused);
}

#[test]
fn retired_content_is_refused_with_the_validators_finding() {
    let (ray, files) = (sample("pathtracer-v33"), support::packages_in("retired"));
    assert_eq!(files.len(), 3);
    for bytes in files.values() {
        let (package, report) = (Package::parse(bytes).unwrap(), lurgrt::validate(bytes, &Default::default()));
        let as_fallback = plan(&ray, &Request { fallback: Some((&package).into()), ..Request::default() });
        for activation in [on(&package, &Device::UNLIMITED), as_fallback] {
            assert_eq!((activation.outcome, activation.state), (Outcome::Refused, CandidateState::None));
            assert_eq!(activation.diagnostics, report.diagnostics);
        }
    }
}

#[test]
fn what_the_engine_does_not_decode_never_activates() {
    for case in support::cases().filter(|case| case.decode != Status::Ready) {
        if let Ok(package) = Package::parse(&case.bytes) {
            assert_eq!(on(&package, &Device::UNLIMITED).status(), Some(case.decode), "{}", case.name);
        }
    }
}

#[test]
fn tables_past_their_limits_are_refused_at_once() {
    let (flat, mut huge) = (sample("flat-v02"), sample("flat-v02"));
    huge.passes = vec![huge.passes[0].clone(); 100_000];
    assert_eq!(codes(&on(&huge, &Device::UNLIMITED)), [Code::TOO_MANY_RECORDS]);
    assert_eq!(codes(&over(&flat, &huge)), [Code::ACTIVE_CANNOT_RUN]);
}
