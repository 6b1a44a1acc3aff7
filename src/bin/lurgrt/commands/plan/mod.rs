//! `lurgrt plan`.

mod json;
mod text;
mod wording;

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use lurgrt::activation::{self, Activation, Graph, Outcome, Request, Staged};
use lurgrt::codec::Layout;
use lurgrt::host::device::Device;
use lurgrt::package::Extent;
use lurgrt::{Code, Diagnostic, Options, Package};

use crate::report::Format;
use crate::terminal::{self, show_path};
use crate::{Answer, input};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  lurgrt plan main.lurgrt
  lurgrt plan new.lurgrt --active old.lurgrt --host Main.h --device vulkan --view 3840x2160
  lurgrt plan rays.lurgrt --fallback raster.lurgrt --device laptop.toml --format json")]
pub struct Args {
    /// The package to stage, or - for standard input
    file: PathBuf,
    /// The host's generated header, or its interface identity [default: the identity of --active]
    #[arg(long, value_name = "HEADER|HEX")]
    host: Option<PathBuf>,
    /// The package that is running
    #[arg(long, value_name = "FILE")]
    active: Option<PathBuf>,
    /// The raster package to stage if the device cannot run this ray package
    #[arg(long, value_name = "FILE")]
    fallback: Option<PathBuf>,
    /// Stage the fallback whatever the device can do
    #[arg(long, requires = "fallback")]
    force_raster: bool,
    /// metal, vulkan, webgpu, webgl2, d3d12 or a TOML file [default: one that lacks nothing, then a table of those five]
    #[arg(long, value_name = "NAME|FILE")]
    device: Option<PathBuf>,
    /// The view size that relative resources follow
    #[arg(long, value_name = "WxH", value_parser = view, default_value_t = Options::DEFAULT_VIEW)]
    view: Extent,
    /// Do not look inside the shaders, for packages with placeholders
    #[arg(long)]
    skip_shaders: bool,
    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn view(text: &str) -> anyhow::Result<Extent> {
    let view: Extent = text.parse()?;
    ensure!(view.area() > 0, "a view is at least 1 pixel wide and high");
    Ok(view)
}

/// A built-in name wins over a file, so that a folder called `metal` changes nothing.
fn device(value: &Path) -> anyhow::Result<Device> {
    match value.to_string_lossy().parse() {
        Ok(device) => Ok(device),
        Err(error) if !value.exists() && value.extension().is_none() && !input::is_standard_stream(value) => {
            Err(error).context("--device names no file and no built-in device")
        }
        Err(_) => Device::from_toml(&input::read_file(value, input::SETTINGS_FILE_BYTES)?).context(show_path(value)),
    }
}

/// One of the three package files.
struct Source<'a> {
    path: &'a Path,
    bytes: Vec<u8>,
}

struct Parsed<'a> {
    source: &'a Source<'a>,
    package: Package<'a>,
    resource_names: Vec<String>,
}

impl<'a> Source<'a> {
    fn read(path: &'a Path) -> anyhow::Result<Self> {
        Ok(Self { path, bytes: input::read_package(path)? })
    }

    fn parse(&'a self) -> Result<Parsed<'a>, (&'a Path, Box<Diagnostic>)> {
        let package = input::parse(&self.bytes).map_err(|fault| (self.path, fault))?;
        Ok(Parsed { source: self, resource_names: input::resource_names(self.path, &package), package })
    }
}

impl Parsed<'_> {
    fn graph(&self) -> Graph<'_> {
        Graph { package: &self.package, resource_names: &self.resource_names }
    }
}

/// Everything that a report shows.
struct Report<'a> {
    /// The file that the findings point into.
    path: &'a Path,
    request: Request<'a>,
    /// The package in that file, if it decodes.
    graph: Option<Graph<'a>>,
    activation: Activation<'a>,
    /// The same question on each built-in device, if none was named.
    built_ins: Vec<(&'a Device, Activation<'a>)>,
}

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    let paths =
        [Some(&args.file), args.active.as_ref(), args.fallback.as_ref(), args.host.as_ref(), args.device.as_ref()];
    input::takes_standard_input(paths.into_iter().flatten())?;
    let device = args.device.as_deref().map_or(Ok(Device::UNLIMITED), device)?;
    let request = Request {
        host: args.host.as_deref().map(input::host_identity).transpose()?,
        force_raster: args.force_raster,
        device: &device,
        view: args.view,
        check_shaders: !args.skip_shaders,
        ..Request::default()
    };
    let file = Source::read(&args.file)?;
    let fallback = args.fallback.as_deref().map(Source::read).transpose()?;
    let active = args.active.as_deref().map(Source::read).transpose()?;
    // What is running has been decoded, so this is a mistake in the question and says nothing of the candidate.
    let active = active.as_ref().map(Source::parse).transpose();
    let active = active.map_err(|(path, fault)| anyhow!("--active {} does not decode: {fault}", show_path(path)))?;
    let parsed = file.parse().and_then(|file| Ok((file, fallback.as_ref().map(Source::parse).transpose()?)));
    let built_ins = if args.device.is_none() { Device::built_ins().into() } else { Vec::new() };
    let report = match &parsed {
        Ok((file, fallback)) => plan(file, fallback.as_ref(), active.as_ref(), request, &built_ins),
        Err((path, fault)) => {
            let activation = Activation::not_staged(Staged::Package, (**fault).clone());
            Report { path, request, graph: None, activation, built_ins: Vec::new() }
        }
    };
    match args.format {
        Format::Text => terminal::print(|out| text::write(out, &report))?,
        Format::Json => crate::report::json::print(&json::document(&report))?,
    }
    Ok(Answer::yes_if(report.activation.outcome == Outcome::Activates))
}

fn plan<'a>(
    file: &'a Parsed<'a>,
    fallback: Option<&'a Parsed<'a>>,
    active: Option<&'a Parsed<'a>>,
    request: Request<'a>,
    built_ins: &'a [Device],
) -> Report<'a> {
    let request = Request { fallback: fallback.map(Parsed::graph), active: active.map(Parsed::graph), ..request };
    let mut activation = activation::plan(file.graph(), &request);
    let staged = fallback.filter(|_| activation.staged == Staged::Fallback).unwrap_or(file);
    activation.diagnostics.extend(activation.notes());
    Layout::of(&staged.source.bytes).locate(&mut activation.diagnostics);

    // Every device would ask for the same restart, so the table answers for the restarted host.
    let restarts = activation.outcome == Outcome::RestartRequired;
    let elsewhere = if restarts { Request { host: None, active: None, ..request } } else { request };
    let built_ins =
        built_ins.iter().map(|device| (device, plan_elsewhere(file.graph(), &Request { device, ..elsewhere })));
    Report {
        path: staged.source.path,
        request,
        graph: Some(staged.graph()),
        activation,
        built_ins: built_ins.collect(),
    }
}

/// On a device that cannot run the active package, the host runs something else, so its memory does not count.
fn plan_elsewhere<'a>(graph: Graph<'a>, request: &Request<'a>) -> Activation<'a> {
    let beside = activation::plan(graph, request);
    let finding = |code| beside.diagnostics.iter().find(|finding| finding.code == code);
    let (Some(warning), None) = (finding(Code::ACTIVE_CANNOT_RUN), finding(Code::CAMERA_COUNT_DIFFERS)) else {
        return beside;
    };
    let mut alone = activation::plan(graph, &Request { active: None, ..*request });
    alone.diagnostics.push(warning.clone());
    alone
}

fn active_cannot_run(activation: &Activation<'_>) -> bool {
    activation.diagnostics.iter().any(|finding| finding.code == Code::ACTIVE_CANNOT_RUN)
}
