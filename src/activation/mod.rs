//! The activation planner: will a package hot-reload, on this device, and at what cost?
//!
//! [`plan`] follows the engine from staging to the switch. `spec/activation.md` has the rules.

mod changes;
mod checks;
mod demands;
mod frame;
mod interface;
mod memory;
mod outcome;
mod pipelines;
mod request;
mod selection;
mod step;

pub use changes::Change;
pub use demands::Need;
pub use memory::{Memory, Unknown};
pub use outcome::{Activation, CandidateState, InterfaceSource, Outcome};
pub use request::{Graph, Request};
pub use selection::{Renderer, Shortfall, Staged};
pub use step::{
    Allocation, Attachment, Binding, Dispatch, Origin, PassStep, Pipeline, Purpose, Released, Shader, ShaderChange,
    Slot, Step, UniformRange,
};

use crate::diagnostic::{Code, Diagnostic};
use crate::format::Target;
use crate::validate::{Plan, drawing, surroundings};

/// Plans the activation of a package. It never fails: the result says what the engine would do, and why.
///
/// Findings name fields; [`Layout::locate`](crate::codec::Layout::locate) adds their offsets.
///
/// ```
/// use lurgrt::activation::{self, Outcome, Request, Step};
/// use lurgrt::{Package, Target, host::device::Device};
///
/// let old = std::fs::read("corpus/samples/deferred-v33.lurgrt")?;
/// let new = std::fs::read("corpus/samples/deferred-v33-edited.lurgrt")?;
/// let (old, new) = (Package::parse(&old)?, Package::parse(&new)?);
///
/// let device = Device::built_in(Target::Wgsl);
/// let request = Request { active: Some((&old).into()), device: &device, ..Request::default() };
/// let activation = activation::plan(&new, &request);
/// assert_eq!(activation.outcome, Outcome::Activates);
/// assert!(activation.steps.contains(&Step::Switch));
/// let memory = activation.memory.unwrap();
/// assert_eq!(memory.peak_bytes, 2 * memory.total_bytes);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn plan<'p>(package: impl Into<Graph<'p>>, request: &Request<'p>) -> Activation<'p> {
    let package = package.into();
    let choice = match selection::choose(package, request) {
        Ok(choice) => choice,
        Err((staged, fault)) => return Activation::not_staged(staged, *fault),
    };
    let graph = choice.graph;
    if let Some(fault) = surroundings::magic_fault(graph.package) {
        return Activation::not_staged(choice.staged, fault);
    }
    let mut activation = Activation::staging(&choice, request);
    if let Some(host) = request.host_identity()
        && let Some(fault) = surroundings::interface_fault(graph.package, host)
    {
        activation.diagnostics.push(fault);
        activation.diagnostics.extend(interface::restart_causes(graph.package, host, request.active));
        return activation.ending(Outcome::RestartRequired, CandidateState::RestartRequired);
    }
    prepare(&request.at_view(graph), request, &mut activation);
    if activation.diagnostics.iter().any(Diagnostic::is_error) {
        return activation.ending(Outcome::Refused, CandidateState::Failed);
    }
    activation.ending(Outcome::Activates, CandidateState::Preparing)
}

/// Everything from admission on. There are steps only if no finding is an error.
fn prepare<'p>(plan: &Plan<'p>, request: &Request<'p>, activation: &mut Activation<'p>) {
    let findings = &mut activation.diagnostics;
    let active = request.active.map(|active| request.at_view(active));
    let mut targets = candidate_targets(plan, active.as_ref(), request);
    let mut target = targets.next().unwrap_or(Target::Metal);
    let mut setup = checks::setup(plan, target, request, findings);
    // Admission shows whether a target's uniform layout is complete too.
    let lacks_layout = |findings: &[Diagnostic]| findings.iter().any(|f| f.code == Code::INCOMPLETE_UNIFORM_LAYOUT);
    while lacks_layout(findings)
        && let Some(next) = targets.next()
    {
        findings.clear();
        (target, setup) = (next, checks::setup(plan, next, request, findings));
    }
    activation.target = Some(target);
    let Some(needs) = setup else { return };
    activation.needs = needs;

    let active = active.filter(|active| checks::active_can_be_counted(active, target, request, findings));
    let active = active.as_ref();
    let allocations = |plan| memory::allocations(plan, target, request.device);
    let (new, old) = (allocations(plan), active.map(allocations).unwrap_or_default());
    let memory = Memory::of(plan, active, [&new, &old], target, request.device);
    findings.extend(memory.budget_fault(plan.view));
    activation.memory = Some(memory);
    drawing::check_frame(plan, findings);
    if let Some(active) = active {
        findings.extend(checks::camera_fault(plan.package, active.package));
        findings.extend(interface::hidden_uniform_change(plan.package, active.package));
        activation.changes = changes::between(active.package, plan.package);
    }
    if !findings.iter().any(Diagnostic::is_error) {
        activation.steps = steps(plan, active, target, [&new, &old]);
    }
    activation.allocations = new;
}

/// The device's target. For a device that takes any, the complete ones: first those that the active package has too.
fn candidate_targets(
    plan: &Plan<'_>,
    active: Option<&Plan<'_>>,
    request: &Request<'_>,
) -> impl Iterator<Item = Target> + use<> {
    let targets = match request.device.target {
        Some(target) => [target].into_iter().collect(),
        None => Some(drawing::complete_targets(plan)).filter(|set| !set.is_empty()).unwrap_or(plan.coverage.carried()),
    };
    let shared = active.map_or(targets, |active| targets.intersection(drawing::complete_targets(active)));
    shared.iter().chain(targets.without(shared).iter())
}

fn steps<'p>(
    plan: &Plan<'p>,
    active: Option<&Plan<'p>>,
    target: Target,
    [new, old]: [&[Allocation]; 2],
) -> Vec<Step<'p>> {
    const USUAL_STEPS: usize = 40;
    let mut steps = Vec::with_capacity(USUAL_STEPS);
    steps.extend(new.iter().copied().map(Step::Allocate));
    steps.extend(frame::surface(plan));
    pipelines::build(plan, active.map(|active| active.package), target, &mut steps);
    frame::prepare_passes(plan, target, &mut steps);
    steps.push(Step::Switch);
    if let Some(active) = active {
        pipelines::release(active, target, &mut steps);
    }
    steps.extend(old.iter().copied().map(Released::Memory).map(Step::Release));
    steps
}
