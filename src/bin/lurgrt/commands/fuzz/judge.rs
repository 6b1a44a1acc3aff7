//! Our verdict on a package, and how a decoder's answer can differ from it.

use lurgrt::{Code, Diagnostic, Level, Magic, Options, Package, Status, Version};

use super::runner::{Ending, Outcome};
use super::trigger::without_indices;

/// What the decoder under test claims to be.
#[derive(Debug, Clone, Copy)]
pub struct Judge {
    pub engine: Version,
    pub magic: Magic,
    /// Whether it also admits the plan.
    pub admits: bool,
}

/// The engine's answer, and the fault behind a refusal.
#[derive(Debug, Clone)]
pub struct Expected {
    pub status: Status,
    pub fault: Option<Diagnostic>,
}

impl Expected {
    pub fn accepts(&self) -> bool {
        self.status == Status::Ready
    }
}

impl Judge {
    /// Whether a package has a magic and a version that are not some other decoder's.
    pub fn covers(self, bytes: &[u8]) -> bool {
        lurgrt::codec::peek(bytes).is_none_or(|(magic, version)| {
            magic == self.magic && Version::new(version).is_none_or(|version| version <= self.engine)
        })
    }

    pub fn expect(self, bytes: &[u8]) -> Expected {
        if let Err(error) = Package::parse_as_engine(bytes, self.engine) {
            return Expected { status: error.status(), fault: Some(error.into()) };
        }
        if !self.admits {
            return Expected { status: Status::Ready, fault: None };
        }
        let options = Options { level: Level::Plan, engine: Some(self.engine), ..Options::default() };
        let report = lurgrt::validate(bytes, &options);
        let status = report.engine.plan.unwrap_or(Status::Ready);
        let fault = report.errors().find(|error| error.status == Some(status)).cloned();
        Expected { status, fault }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Crash,
    Hang,
    TooLenient,
    TooStrict,
    WrongStatus,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::TooLenient => "too-lenient",
            Self::TooStrict => "too-strict",
            Self::WrongStatus => "wrong-status",
        }
    }
}

/// A disagreement, in the terms that stay the same from one package to the next.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Symptom {
    pub kind: Kind,
    pub ending: Ending,
    /// The rule that the decoder gets wrong, or where we know none, the gist of what it said.
    clue: String,
}

impl Symptom {
    /// `None` if the decoder is right.
    pub fn of(expected: &Expected, outcome: &Outcome) -> Option<Self> {
        let is_sound = expected.accepts();
        let (kind, clue) = match outcome.ending {
            Ending::Accepted if is_sound => return None,
            Ending::Accepted => (Kind::TooLenient, rule(expected)),
            Ending::Rejected | Ending::RejectedAs(_) if is_sound => (Kind::TooStrict, outcome.gist()),
            Ending::RejectedAs(status) if status != expected.status => (Kind::WrongStatus, rule(expected)),
            Ending::Rejected | Ending::RejectedAs(_) => return None,
            Ending::Exit(_) | Ending::Signal(_) | Ending::NoVerdict => (Kind::Crash, outcome.gist()),
            Ending::Hang => (Kind::Hang, String::new()),
        };
        Some(Self { kind, ending: outcome.ending, clue })
    }

    /// Whether one of our rules is the cause. Otherwise only shrinking can tell causes apart.
    pub fn names_its_cause(&self) -> bool {
        matches!(self.kind, Kind::TooLenient | Kind::WrongStatus)
    }

    /// Whether a package with this verdict can show it, so that the decoder is worth asking.
    pub fn is_possible_with(&self, expected: &Expected) -> bool {
        match self.kind {
            Kind::TooLenient | Kind::WrongStatus => !expected.accepts() && rule(expected) == self.clue,
            Kind::TooStrict => expected.accepts(),
            Kind::Crash | Kind::Hang => true,
        }
    }
}

/// The fault's code, with its field where one code stands for many checks.
fn rule(expected: &Expected) -> String {
    const BROAD: [Code; 4] =
        [Code::TOO_MANY_RECORDS, Code::UNKNOWN_VALUE, Code::VALUE_TOO_NEW, Code::VALUE_OUT_OF_RANGE];
    let Some(fault) = &expected.fault else { return String::new() };
    let field = fault.field.filter(|_| BROAD.contains(&fault.code));
    format!("{} {:?}", fault.code, field.map(without_indices))
}
