//! Each row of the renderer-selection table.

use lurgrt::activation::{Activation, CandidateState, Outcome, Renderer, Request, Shortfall, Staged, plan};
use lurgrt::format::Traversal;
use lurgrt::host::device::{Bound, Capability, Device, Limit};
use lurgrt::{Code, Package, Status, Target};

use crate::support::base;
use crate::{codes, on, on_every_target, sample};

fn select<'p>(ray: &'p Package<'p>, raster: &'p Package<'p>, device: &'p Device) -> Activation<'p> {
    plan(ray, &Request { fallback: Some(raster.into()), device, ..Request::default() })
}

#[test]
fn nothing_is_staged_unless_only_the_ray_package_traces() {
    let (ray, flat, device) = (sample("pathtracer-v33"), sample("flat-v02"), Device::UNLIMITED);
    for (activation, code, staged) in [
        (select(&ray, &ray, &device), Code::FALLBACK_TRACES_RAYS, Staged::Fallback),
        (select(&flat, &flat, &device), Code::NOTHING_TO_FALL_BACK_FROM, Staged::Package),
    ] {
        assert_eq!((codes(&activation), activation.staged, activation.renderer), (vec![code], staged, None));
        assert_eq!((activation.outcome, activation.state), (Outcome::Refused, CandidateState::None));
        assert_eq!(activation.status(), Some(Status::InvalidDescription));
    }
}

#[test]
fn raster_is_staged_when_forced_or_alone() {
    let (ray, flat) = (sample("pathtracer-v33"), sample("flat-v02"));
    let forced = plan(&ray, &Request { fallback: Some((&flat).into()), force_raster: true, ..Request::default() });
    assert_eq!((forced.renderer, forced.shortfall), (Some(Renderer::Raster), Some(Shortfall::Forced)));
    assert_eq!(forced.steps, on(&flat, &Device::UNLIMITED).steps);
    assert_eq!(on(&flat, &Device::UNLIMITED).renderer, Some(Renderer::Raster));
}

#[test]
fn compute_traversals_are_staged_with_no_test_and_fail_later() {
    let (mut ray, flat) = (on_every_target(sample("compute-bvh-v43")), on_every_target(sample("flat-v02")));
    for traversal in [Traversal::TriangleLoop, Traversal::Custom, Traversal::ComputeBvh] {
        ray.passes.iter_mut().filter(|pass| pass.is_ray()).for_each(|pass| pass.traversal = traversal);
        for device in Device::built_ins() {
            let activation = select(&ray, &flat, &device);
            assert_eq!((activation.renderer, activation.staged), (Some(Renderer::ComputeRayTracing), Staged::Package));
            assert_eq!(activation.outcome == Outcome::Activates, device.name != "webgl2", "{device}");
        }
    }
}

#[test]
fn native_traversals_are_staged_only_on_a_device_that_has_all_they_need() {
    let (queries, pipeline, flat) =
        (sample("pathtracer-v33"), base("pipeline-v20"), on_every_target(sample("flat-v02")));
    let metal = || Device::built_in(Target::Metal);
    let without = |capability| (metal().with_capability(capability, false), Some(Shortfall::Capability(capability)));
    let short_of =
        |limit, least| (metal().with_limit(limit, Bound::Exactly(least - 1)), Some(Shortfall::Limit(limit, least)));
    let cases = [
        (&queries, (metal(), None)),
        (&queries, without(Capability::StaticTriangles)),
        (&queries, without(Capability::RayQueries)),
        (&queries, without(Capability::Compute)),
        (&queries, short_of(Limit::WorkgroupThreads, 64)),
        (&queries, short_of(Limit::StorageBindings, 4)),
        (&queries, (metal().with_limit(Limit::WorkgroupThreads, Bound::Exactly(64)), None)),
        (&queries, (without(Capability::RayPipelines).0, None)),
        (&pipeline, (metal(), None)),
        (&pipeline, without(Capability::RayPipelines)),
    ];
    for (ray, (device, shortfall)) in cases {
        let activation = select(ray, &flat, &device);
        let renderer = if shortfall.is_some() { Renderer::Raster } else { Renderer::HardwareRayTracing };
        assert_eq!((activation.shortfall, activation.renderer), (shortfall, Some(renderer)));
        assert_eq!(activation.outcome, Outcome::Activates);
    }
}

#[test]
fn a_later_failure_does_not_switch_the_renderer() {
    let (ray, flat) = (sample("pathtracer-v33"), on_every_target(sample("flat-v02")));
    let device = Device::built_in(Target::Metal).with_limit(Limit::StorageBindings, Bound::Exactly(4));
    let activation = select(&ray, &flat, &device);
    assert_eq!((activation.outcome, activation.renderer), (Outcome::Refused, Some(Renderer::HardwareRayTracing)));
}
