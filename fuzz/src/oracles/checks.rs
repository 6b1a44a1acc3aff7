use std::sync::LazyLock;

use lurgrt::codec::Layout;
use lurgrt::generate::{self, Config, Unstructured, mutate};
use lurgrt::package::Stage;
use lurgrt::{Level, Options, Package, Report, Status, Target, Version};

use super::{check_findings, choose, settings, view, within_memory};

/// Any bytes get a report that agrees with the parser, with itself, and from one level to the next.
pub fn validate(bytes: &[u8]) {
    let mut settings = settings(bytes);
    let engines: Vec<_> = Version::all().rev().collect();
    let older = choose(&mut settings, &engines);
    let engine = choose(&mut settings, &[None, Some(older)]);
    let options = Options { engine, view: view(&mut settings), ..Options::default() };
    let report = checked_report(bytes, &options);

    let parsed = Package::parse_as_engine(bytes, engine.unwrap_or(Version::NEWEST));
    assert_eq!(report.engine.decode, parsed.as_ref().map_or_else(|error| error.status(), |_| Status::Ready));
    assert_eq!(report.engine.plan.is_some(), parsed.is_ok());
    let shallow = checked_report(bytes, &Options { level: Level::Plan, ..options });
    assert_eq!(shallow.engine, report.engine);
    assert!(shallow.is_valid() || !report.is_valid(), "a deeper level lost an error: {shallow:?}");

    let end = Layout::of(bytes).spans().iter().fold(0, |end, span| {
        assert_eq!(span.range.start, end, "the layout has a gap before {span:?}");
        span.range.end
    });
    assert!(parsed.is_err() || end == bytes.len(), "the layout ends at {end}");
}

fn checked_report(bytes: &[u8], options: &Options) -> Report {
    let report = within_memory(bytes.len(), || lurgrt::validate(bytes, options));
    check_findings(&report.diagnostics, bytes.len());
    assert!(report.engine.plan == Some(Status::Ready) || !report.is_valid(), "a refusal has no error: {report:?}");
    assert!(report.diagnostics.iter().all(|finding| finding.field.is_none() || finding.offset.is_some()), "{report:?}");
    report
}

/// Any choices give a valid package that survives writing, and a fault in it that gets the verdict that it declares.
pub fn structured(choices: &[u8]) {
    let mut choices = Unstructured::new(choices);
    let package = generate::package(&mut choices, &Config::default());
    let bytes = package.to_bytes().expect("a generated package can be written");
    assert_eq!(Package::parse(&bytes).as_ref(), Ok(&package));
    assert_eq!(package.encoded_len(), bytes.len());
    let report = checked_report(&bytes, &Options::default());
    assert!(report.is_valid(), "{report:?}");
    assert!(lurgrt::diff::diff(&package, &package).is_empty());
    super::text::check_unpacked(&package);

    for case in [mutate::valid(&package, &mut choices), mutate::faulty(&package, &mut choices)].into_iter().flatten() {
        super::parse(&case.bytes);
        let report = checked_report(&case.bytes, &Options::default());
        assert_eq!((report.errors().next().map(|error| error.code), report.engine), (case.code, case.verdict));
    }
}

/// No shader upsets the scanners, or changes the engine's verdict.
///
/// The input is a byte that picks the target, an entry name up to a zero byte, and the artifact.
pub fn shaders(data: &[u8]) {
    static HOST: LazyLock<Package<'static>> = LazyLock::new(|| {
        let mut host = Package::parse(include_bytes!("../../../corpus/samples/pathtracer-v33.lurgrt")).unwrap();
        let first = host.stages[0].target;
        host.stages.retain(|stage| stage.target == first);
        host
    });
    let Some((target, rest)) = data.split_first() else { return };
    let mut parts = rest.splitn(2, |byte| *byte == 0);
    let (Some(Ok(entry)), Some(artifact)) = (parts.next().map(str::from_utf8), parts.next()) else { return };
    let target = Target::ALL[usize::from(*target) % Target::ALL.len()];

    let mut package: Package<'_> = HOST.clone();
    for stage in &mut package.stages {
        *stage = Stage { target, entry: entry.into(), artifact: artifact.into(), ..stage.clone() };
    }
    let Ok(bytes) = package.to_bytes() else { return };
    let through_plan = lurgrt::validate(&bytes, &Options { level: Level::Plan, ..Options::default() });
    assert_eq!(checked_report(&bytes, &Options::default()).engine, through_plan.engine);
}
