//! The activation planner and the pictures.

use std::hint::black_box;

use lurgrt::activation::{Outcome, Request, plan};
use lurgrt::diagnostic::Labels;
use lurgrt::{Package, draw, host};

use crate::measure::{self, baseline, compare, lurgrt, running};
use crate::{codec, inputs, support};

pub fn run() {
    codec::over_main_samples("parse and plan", |bytes| {
        let package = Package::parse(bytes).expect("the sample parses");
        assert_eq!(black_box(plan(&package, &Request::default())).outcome, Outcome::Activates);
    });
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    for input in inputs::range() {
        let (name, copy) = (input.name, input.bytes.clone());
        let [package, active] = [&input.bytes, &copy].map(|bytes| Package::parse(bytes).expect("the input parses"));
        let request = Request { active: Some((&active).into()), ..Request::default() };
        compare(|| plan(black_box(&package), &request), baseline(&input.bytes))
            .report(&format!("plan {name} against an active package"), "the baseline");
        let svg = measure::time(|| draw::svg(Labels::new(black_box(&package), &[]), &[]));
        measure::row(&format!("draw {name} as SVG"), &format!("{:>10}", measure::seconds(svg)));

        let path = input.save_in(folder.path());
        let command = lurgrt(["plan".as_ref(), path.as_os_str(), "--active".as_ref(), path.as_os_str()]);
        compare(running(command, 0), running(lurgrt(["--version"]), 0))
            .report(&format!("lurgrt plan {name} --active, on six devices"), "starting the command");
    }
    let mut header = "0x3c, 0x9, 0xfb, ".repeat(4 << 20).into_bytes();
    header.extend(support::read("samples/host/DeferredGraph.h"));
    compare(
        || host::identity_from_header(black_box(&header)).expect("it has an identity"),
        || black_box(&header).clone(),
    )
    .report(&format!("read a host header of {} MiB", header.len() >> 20), "a plain copy");
}
