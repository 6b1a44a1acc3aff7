//! The plan, for people.

use std::io::{self, Write};

use anstyle::Style;
use indicatif::{BinaryBytes, HumanCount};
use lurgrt::activation::{
    Allocation, Attachment, InterfaceSource, Memory, Origin, Outcome, PassStep, Released, Shader, Staged, Step,
};
use lurgrt::diagnostic::Labels;

use super::{Report, active_cannot_run, wording};
use crate::report::text::finding;
use crate::terminal::{BAD, BOLD, DIM, DOUBTFUL, GOOD, counted, show_path};

const fn style(outcome: Outcome) -> Style {
    match outcome {
        Outcome::Activates => GOOD,
        Outcome::RestartRequired => DOUBTFUL,
        Outcome::Refused => BAD,
    }
}

pub fn write(out: &mut dyn Write, report: &Report<'_>) -> io::Result<()> {
    let activation = &report.activation;
    write_verdict(out, report)?;
    activation.diagnostics.iter().try_for_each(|each| finding(out, report.path, each))?;
    let Some(graph) = report.graph else { return Ok(()) };

    let mut sections = Vec::new();
    if report.request.active.is_some() && activation.outcome == Outcome::Activates {
        let changes = wording::changes(report);
        sections.push(("Changes", if changes.is_empty() { vec!["none in shaders or passes".into()] } else { changes }));
    }
    let old = report.request.active.unwrap_or(graph).labels();
    let steps = activation.steps.iter().map(|each| step(graph.labels(), old, each)).enumerate();
    sections.push((
        "Steps",
        steps.map(|(at, (verb, rest))| format!("{DIM}{:>3}{DIM:#} {verb:<9} {rest}", at + 1)).collect(),
    ));
    sections
        .extend(activation.memory.map(|figures| ("Memory", memory(graph.labels(), &activation.allocations, &figures))));
    let restarts = activation.outcome == Outcome::RestartRequired;
    sections.push((if restarts { "Devices, after the restart" } else { "Devices" }, devices(report)));

    for (index, (title, lines)) in sections.iter().filter(|(_, lines)| !lines.is_empty()).enumerate() {
        writeln!(out, "{}{BOLD}{title}{BOLD:#}", if index == 0 { "" } else { "\n" })?;
        lines.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    Ok(())
}

fn write_verdict(out: &mut dyn Write, report: &Report<'_>) -> io::Result<()> {
    let Report { activation, request, .. } = report;
    let (outcome, style) = (activation.outcome.name(), style(activation.outcome));
    let which = if activation.staged == Staged::Fallback { " (the fallback)" } else { "" };
    writeln!(out, "{style}{outcome}{style:#}: {}{which}", show_path(report.path))?;
    let target = activation.target.map(|target| format!(", {target} shaders")).unwrap_or_default();
    let interface = match activation.interface {
        InterfaceSource::Host => "compared with the host's",
        InterfaceSource::Active => "compared with the active package's",
        InterfaceSource::NotChecked => "not checked",
    };
    let rows = [
        ("candidate", Some(activation.state.name().to_owned())),
        ("renderer", activation.renderer.map(|renderer| renderer.name().into())),
        ("device", Some(format!("{}{target}, view {}", request.device, request.view))),
        ("interface", Some(interface.into())),
        ("shaders", (!request.check_shaders).then(|| "not checked".into())),
    ];
    for (label, value) in rows {
        value.iter().try_for_each(|value| writeln!(out, "  {DIM}{label:<10}{DIM:#} {value}"))?;
    }
    writeln!(out)
}

fn step(new: Labels<'_>, old: Labels<'_>, step: &Step<'_>) -> (&'static str, String) {
    match *step {
        Step::Allocate(allocation) => {
            let origin = if allocation.origin == Origin::Pool { "from the pool if one is idle" } else { "new" };
            ("allocate", format!("{}, {origin}", sized(new, &allocation)))
        }
        Step::UseSurface { resource, size } => ("surface", format!("{}, {size}", new.resource(resource))),
        Step::BuildShader(Shader { stage, change, .. }) => {
            let change = change.map(|change| format!(", {}", change.name())).unwrap_or_default();
            ("shader", format!("{}, entry {:?}{change}", stage.role, stage.entry))
        }
        Step::BuildPipeline(pipeline) => ("pipeline", wording::pipeline(pipeline)),
        Step::BindUniforms(range) => {
            let (values, first) = (counted(range.value_count as usize, "value"), range.value_offset);
            (
                "  bind",
                format!("slot {}: {values} from {first}, {} bytes, stages {}", range.slot, range.bytes, range.stages),
            )
        }
        Step::PreparePass(prepared) => ("pass", pass(new, &prepared)),
        Step::Bind(slot) => ("  bind", format!("slot {}: {}", slot.slot, wording::binding(new, slot.binding))),
        Step::Switch => ("switch", "the new graph becomes the active one".into()),
        Step::Release(Released::Pipeline(pipeline)) => ("release", format!("pipeline {}", wording::pipeline(pipeline))),
        Step::Release(Released::Shader(role)) => ("release", format!("shader {role}")),
        Step::Release(Released::Memory(allocation)) => {
            let fate = if allocation.origin == Origin::Pool { ", to the pool" } else { "" };
            ("release", format!("{}{fate}", sized(old, &allocation)))
        }
    }
}

fn sized(labels: Labels<'_>, allocation: &Allocation) -> String {
    let amount =
        allocation.size.map(|size| size.to_string()).or(allocation.bytes.map(|bytes| format!("{bytes} bytes")));
    format!("{}, {}", wording::purpose(labels, allocation.purpose), amount.as_deref().unwrap_or("size unknown"))
}

fn pass(labels: Labels<'_>, step: &PassStep<'_>) -> String {
    let attachment =
        |name, it: Attachment| format!("{name} {}, {}/{}", labels.resource(it.resource), it.load, it.store);
    let lines = [
        Some(format!("{}: {}", labels.pass(step.index).trim_start_matches("pass "), wording::pipeline(step.pipeline))),
        step.dispatch.map(|it| format!("dispatch {} groups of {} threads, for {}", it.groups, it.workgroup, it.items)),
        step.resolve.map(|resolve| format!("then {}", wording::pipeline(resolve))),
        step.source.map(|source| format!("source {}", labels.resource(source))),
        step.color.map(|color| attachment("colour", color)),
        step.depth.map(|depth| attachment("depth", depth)),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join(&format!("\n{:18}", ""))
}

fn memory(labels: Labels<'_>, allocations: &[Allocation], memory: &Memory) -> Vec<String> {
    let row = |bytes: Option<u64>, what: &str| {
        format!("{:>14}  {what}", bytes.map_or("unknown".into(), |bytes| HumanCount(bytes).to_string()))
    };
    let sum = |bytes: u64, what: &str| {
        format!("{BOLD}{}{BOLD:#}", row(Some(bytes), &format!("{what} ({})", BinaryBytes(bytes))))
    };
    let mut lines: Vec<_> = allocations.iter().map(|it| row(it.bytes, &wording::purpose(labels, it.purpose))).collect();
    lines.push(sum(memory.total_bytes, "bytes in total"));
    lines.extend((memory.active_bytes > 0).then(|| sum(memory.peak_bytes, "at the peak, beside the active graph")));
    lines.extend(memory.budget_bytes.map(|budget| sum(budget, "in the budget")));
    lines.extend((memory.scratch_bytes > 0).then(|| sum(memory.scratch_bytes, "for the denoiser, outside the budget")));
    lines.extend(memory.unknown().map(|unknown| row(None, unknown.summary())));
    lines
}

fn devices(report: &Report<'_>) -> Vec<String> {
    let rows = report.built_ins.iter().map(|(device, activation)| {
        let detail =
            match activation.renderer.zip(activation.memory).filter(|_| activation.outcome == Outcome::Activates) {
                Some((renderer, memory)) => {
                    let fallback =
                        activation.shortfall.map(|why| format!("; the fallback, since {why}")).unwrap_or_default();
                    let alone = if active_cannot_run(activation) { "; the active package cannot run here" } else { "" };
                    format!("{}, peak {}{fallback}{alone}", renderer.name(), BinaryBytes(memory.peak_bytes))
                }
                None => wording::causes(activation).join("; "),
            };
        let style = style(activation.outcome);
        format!("{device:<7} {style}{:<10}{style:#} {detail}", activation.outcome.name())
    });
    rows.collect()
}
