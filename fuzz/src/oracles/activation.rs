use lurgrt::activation::{self, Outcome, Request, Step};
use lurgrt::generate::{self, Config};
use lurgrt::host::device::Device;
use lurgrt::{Diagnostic, Level, Options, Package, Status};

use super::{check_findings, choose, settings, view, within_memory};

/// Any package gets a plan that agrees with itself, and none activates that admission refuses.
pub fn planner(bytes: &[u8]) {
    let Ok(package) = Package::parse_as_engine(bytes, lurgrt::Version::NEWEST) else { return };
    let mut settings = settings(bytes);
    let devices: Vec<_> = [Device::UNLIMITED].into_iter().chain(Device::built_ins()).collect();
    let (device, view) = (choose(&mut settings, &devices), view(&mut settings));
    let (active, check_shaders) = (choose(&mut settings, &[0, 1, 2]), choose(&mut settings, &[false, true]));
    let host = choose(&mut settings, &[None, Some(package.interface_identity)]);
    let other = generate::package(&mut settings, &Config::default());
    let active = [None, Some(&package), Some(&other)][active].map(Into::into);
    let request = Request { host, active, device: &device, view, check_shaders, ..Request::default() };

    let plan = within_memory(bytes.len() + other.encoded_len(), || activation::plan(&package, &request));
    check_findings(&plan.diagnostics, bytes.len());
    let activates = plan.outcome == Outcome::Activates;
    assert_eq!(plan.diagnostics.iter().any(Diagnostic::is_error), !activates, "{plan:?}");
    assert_eq!(plan.steps.iter().filter(|step| **step == Step::Switch).count(), usize::from(activates), "{plan:?}");
    if let Some(memory) = &plan.memory {
        assert_eq!(memory.peak_bytes, memory.total_bytes.saturating_add(memory.active_bytes));
        assert!(!activates || memory.budget_bytes.is_none_or(|budget| memory.peak_bytes <= budget), "{memory:?}");
    }
    // The validator refuses for any target, and the planner for its own, so only one target makes them comparable.
    if activates && package.coverage().carried().iter().count() == 1 {
        let report = lurgrt::validate(bytes, &Options { level: Level::Plan, view, ..Options::default() });
        assert_eq!(report.engine.plan, Some(Status::Ready), "{report:?}");
    }
}
