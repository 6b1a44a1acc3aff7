//! Mistakes that a decoder could have.

use std::sync::atomic::{AtomicUsize, Ordering};

use lurgrt::diagnostic::{FieldPath, Table};
use lurgrt::format::{Feature, Role, Traversal, limits};
use lurgrt::package::PassField;
use lurgrt::{Code, Diagnostic, Package, Status};

/// Takes a package and the right answer, and gives the decoder's.
pub type Fault = fn(&[u8], Status) -> Status;

pub const ALL: [(&str, Fault); 17] = [
    ("ignores-padding", |bytes, right| overlook(bytes, right, |fault, _| fault.code == Code::NONZERO_PADDING)),
    ("ignores-trailing-bytes", |bytes, right| overlook(bytes, right, |fault, _| fault.code == Code::TRAILING_BYTES)),
    ("takes-duplicate-stages", |bytes, right| overlook(bytes, right, |fault, _| fault.code == Code::DUPLICATE_STAGE)),
    ("takes-one-camera-too-many", |bytes, right| {
        let is_one_over = |fault: &Diagnostic| fault.found == (limits::CAMERAS + 1).to_string();
        overlook(bytes, right, |fault, _| fault.field == Some(FieldPath::Count(Table::Cameras)) && is_one_over(fault))
    }),
    ("takes-a-traversal-one-version-early", |bytes, right| {
        overlook(bytes, right, |fault, version| {
            let is_traversal = matches!(fault.field, Some(FieldPath::Pass(_, PassField::Traversal)));
            is_traversal && fault.code == Code::VALUE_TOO_NEW && version + 1 == Feature::ComputeBvh.since().get()
        })
    }),
    ("takes-any-depth-load", |bytes, right| {
        let report = lurgrt::validate(bytes, &lurgrt::Options::default());
        let is_missed = report.errors().next().is_some_and(|fault| fault.code == Code::UNDEFINED_DEPTH_LOAD);
        if is_missed { Status::Ready } else { right }
    }),
    ("refuses-one-version", |bytes, right| refuse(bytes, right, |package| package.version == Feature::MetalFx.since())),
    ("refuses-full-pass-table", |bytes, right| refuse(bytes, right, |package| package.passes.len() == limits::PASSES)),
    ("refuses-longest-entry-name", |bytes, right| {
        refuse(bytes, right, |package| package.stages.iter().any(|s| s.entry.len() == limits::SHADER_NAME_BYTES))
    }),
    ("refuses-deferred", |bytes, right| refuse(bytes, right, |package| package.coverage().is_deferred())),
    ("confuses-statuses", |_, right| if right == Status::CapacityExceeded { Status::Malformed } else { right }),
    ("aborts-on-long-pass-name", |bytes, right| {
        if has(bytes, |package| package.passes.iter().any(|pass| pass.name.len() == limits::PASS_NAME_BYTES)) {
            std::process::abort();
        }
        right
    }),
    ("panics-on-record-reader", |bytes, right| {
        assert!(!has(bytes, |package| package.coverage().has(Role::RECORD_READ_COMPUTE)), "no such role");
        right
    }),
    ("exits-on-cut-stage", |bytes, right| {
        let is_in_stage = |field: FieldPath| field.record().is_some_and(|(table, _)| table == Table::Stages);
        if first_fault(bytes).is_some_and(|fault| fault.code == Code::TRUNCATED && fault.field.is_some_and(is_in_stage))
        {
            std::process::exit(3);
        }
        right
    }),
    ("hangs-on-custom-traversal", |bytes, right| {
        while has(bytes, |package| package.passes.iter().any(|pass| pass.traversal == Traversal::Custom)) {
            std::thread::park();
        }
        right
    }),
    ("chatters", |bytes, right| {
        if has(bytes, |package| !package.storage.is_empty()) {
            println!("reading storage records");
        }
        right
    }),
    ("wears-out", |_, right| {
        static SERVED: AtomicUsize = AtomicUsize::new(0);
        assert!(SERVED.fetch_add(1, Ordering::Relaxed) < 1000, "the pool is used up");
        right
    }),
];

pub fn named(name: &str) -> Result<Fault, String> {
    let fault = ALL.into_iter().find_map(|(known, fault)| (known == name).then_some(fault));
    fault.ok_or_else(|| format!("the faults are {}", ALL.map(|(name, _)| name).join(", ")))
}

fn first_fault(bytes: &[u8]) -> Option<Diagnostic> {
    Package::parse(bytes).err().map(Diagnostic::from)
}

fn has(bytes: &[u8], test: impl Fn(&Package<'_>) -> bool) -> bool {
    Package::parse(bytes).is_ok_and(|package| test(&package))
}

/// Accepts a package if `is_missed` holds of its first fault and its version.
fn overlook(bytes: &[u8], right: Status, is_missed: impl Fn(&Diagnostic, u32) -> bool) -> Status {
    let version = lurgrt::codec::peek(bytes).map_or(0, |(_, version)| version);
    if first_fault(bytes).is_some_and(|fault| is_missed(&fault, version)) { Status::Ready } else { right }
}

fn refuse(bytes: &[u8], right: Status, is_refused: impl Fn(&Package<'_>) -> bool) -> Status {
    if right == Status::Ready && has(bytes, is_refused) { Status::Malformed } else { right }
}
