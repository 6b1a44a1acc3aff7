//! The planner's answer.

use super::demands::Needs;
use super::selection::Choice;
use super::{Allocation, Change, Memory, Need, Renderer, Request, Shortfall, Staged, Step};
use crate::diagnostic::{Code, Diagnostic};
use crate::format::{Status, Target};
use crate::host::device::Device;

/// What becomes of a staged package.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// It becomes the active graph while the host runs.
    Activates,
    /// It needs a host that was compiled for its interface.
    RestartRequired,
    /// The engine turns it down, and the active graph stays.
    Refused,
}

impl Outcome {
    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Activates => "activates",
            Self::RestartRequired => "restart-required",
            Self::Refused => "refused",
        }
    }
}

/// The state that the engine reports for its candidate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CandidateState {
    /// The package never became a candidate. An earlier candidate, if any, is still pending.
    None,
    /// It was admitted, and becomes active once its pipelines are built.
    Preparing,
    /// It was refused at admission or while it was prepared.
    Failed,
    /// Its interface identity is not the host's.
    RestartRequired,
}

impl CandidateState {
    /// The engine's own word for it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "None",
            Self::Preparing => "Preparing",
            Self::Failed => "Failed",
            Self::RestartRequired => "RestartRequired",
        }
    }
}

/// What the package's interface identity was compared with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum InterfaceSource {
    /// The host's.
    Host,
    /// The active package's, which stands for the host's.
    Active,
    /// Nothing.
    NotChecked,
}

/// What [`plan`](super::plan) found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Activation<'p> {
    /// What becomes of the package.
    pub outcome: Outcome,
    /// The state that the engine reports.
    pub state: CandidateState,
    /// The package that the steps and the findings are about.
    pub staged: Staged,
    /// The renderer. `None` if nothing became a candidate.
    pub renderer: Option<Renderer>,
    /// Why the fallback was staged, if it was.
    pub shortfall: Option<Shortfall>,
    /// What the interface identity was compared with.
    pub interface: InterfaceSource,
    /// The shader target. `None` if the package did not reach admission.
    pub target: Option<Target>,
    /// What the host does, in order. It is empty unless the package activates.
    pub steps: Vec<Step<'p>>,
    /// What it costs. `None` if it was not admitted.
    pub memory: Option<Memory>,
    /// The allocations behind `memory`, which are there for a package over budget too.
    pub allocations: Vec<Allocation>,
    /// How its plan differs from the active package's. Shaders are marked in the steps.
    pub changes: Vec<Change>,
    /// The findings, in the engine's order. The first error is the cause of a refusal or a restart.
    pub diagnostics: Vec<Diagnostic>,
    pub(super) needs: Needs,
    device: Option<&'p Device>,
}

impl<'p> Activation<'p> {
    /// The answer for a package that never becomes a candidate, such as one that does not decode.
    pub fn not_staged(staged: Staged, fault: Diagnostic) -> Self {
        Self { diagnostics: vec![fault], ..Self::blank(staged) }
    }

    fn blank(staged: Staged) -> Self {
        Self {
            outcome: Outcome::Refused,
            state: CandidateState::None,
            staged,
            renderer: None,
            shortfall: None,
            interface: InterfaceSource::NotChecked,
            target: None,
            steps: Vec::new(),
            memory: None,
            allocations: Vec::new(),
            changes: Vec::new(),
            diagnostics: Vec::new(),
            needs: Needs::default(),
            device: None,
        }
    }

    pub(super) fn staging(choice: &Choice<'_>, request: &Request<'p>) -> Self {
        let interface = match (request.host, request.active) {
            (Some(_), _) => InterfaceSource::Host,
            (None, Some(_)) => InterfaceSource::Active,
            (None, None) => InterfaceSource::NotChecked,
        };
        let (renderer, shortfall) = (Some(Renderer::of(choice.graph.package)), choice.shortfall);
        Self { renderer, shortfall, interface, device: Some(request.device), ..Self::blank(choice.staged) }
    }

    pub(super) fn ending(self, outcome: Outcome, state: CandidateState) -> Self {
        Self { outcome, state, ..self }
    }

    /// The finding that decides a refusal or a restart.
    pub fn cause(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|finding| finding.is_error())
    }

    /// The status that the engine gives. `None` where its source does not show which.
    pub fn status(&self) -> Option<Status> {
        self.cause().map_or(Some(Status::Ready), |cause| cause.status)
    }

    /// The most that the plan needs of each device limit that it draws on.
    pub fn needs(&self) -> impl Iterator<Item = Need> {
        self.device.into_iter().flat_map(|device| self.needs.against(device))
    }

    /// Notes on the fallback and on what was not checked. They are worded on demand, to keep planning fast.
    pub fn notes(&self) -> Vec<Diagnostic> {
        let Some(device) = self.device else { return Vec::new() };
        let fallback = self.shortfall.map(|shortfall| {
            Code::RASTER_FALLBACK.unlocated(format_args!("the raster fallback is staged, since {shortfall}"), "")
        });
        let interface = (self.interface == InterfaceSource::NotChecked)
            .then(|| Code::INTERFACE_NOT_CHECKED.unlocated("the interface identity was not checked", ""));
        let unchecked: Vec<_> = self.needs().filter(|need| need.is_met().is_none()).map(|n| n.to_string()).collect();
        // A device that stands for any has no limits to check.
        let limits = (!unchecked.is_empty() && device.target.is_some()).then(|| {
            let message = format_args!("some limits of {device} were not checked");
            Code::LIMITS_NOT_CHECKED.unlocated(message, format_args!("a need for {}", unchecked.join(", ")))
        });
        [fallback, interface, limits].into_iter().flatten().collect()
    }
}
