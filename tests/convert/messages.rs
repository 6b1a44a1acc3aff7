//! The text of every conversion code.

use std::fmt::Write;

use lurgrt::Package;
use lurgrt::diagnostic::Group;
use lurgrt::format::Load;

use crate::boundaries::full_package;
use crate::scratch::Scratch;
use crate::support::{self, base};

#[test]
fn every_code_shows_its_message() {
    let bytes = |package: Package<'_>| package.to_bytes().unwrap();
    let of = |name: &str| (name.to_owned(), bytes(base(name)));
    let retired = |name: &str| (name.to_owned(), support::read(&format!("retired/{name}.lurgrt")));
    let mut undefined = base("flat-v03");
    undefined.passes[0].depth_load = Load::Load;

    let runs = [
        (of("accumulate-v14"), "--to 12"),
        (of("buffers-v09"), "--to 8"),
        (of("visibility-v10"), "--to 9"),
        (of("workgroup-v21"), "--to 20"),
        (of("storage-v08"), "--to 7"),
        (of("curve-v29"), "--to 28"),
        (of("sky-v38"), "--to 37"),
        (of("sampled-v47"), "--to 46"),
        (of("flat-v03"), "--to 2"),
        (of("flat-v03"), "--to 2 --allow-loss"),
        (of("warmup-v33"), "--to 32"),
        (of("recipes-v35"), "--to 34 --allow-loss"),
        (of("ray-v06"), "--to 28"),
        (of("ray-v06"), "--to 28 --allow-abi-change"),
        (of("custom-v28"), "--to 27"),
        (of("deferred-v30"), "--to 43"),
        (of("deferred-v31"), "--to 30 --allow-abi-change"),
        (of("flat-v03"), "--to 45"),
        (of("flat-v03"), "--to 47"),
        (retired("ray-v05"), "--to 6"),
        (retired("two-input-image-vertex-v09"), "--to 10"),
        (retired("deferred-v29"), "--to lowest"),
        (("full".into(), bytes(full_package())), "--to 8"),
        (("undefined".into(), bytes(undefined)), "--to 43"),
        (("pointer".into(), b"version https://git-lfs.github.com/spec/v1\n".into()), "--to 43"),
        (("stale".into(), support::sample("deferred-v33-edited")), "--to 39"),
    ];
    let (scratch, mut transcript) = (Scratch::new(), String::new());
    scratch.write("stale.lurgrt.resources.json", support::read("samples/deferred-v33.lurgrt.resources.json"));
    for ((name, bytes), flags) in runs {
        scratch.write(&format!("{name}.lurgrt"), bytes);
        let arguments = format!("{name}.lurgrt {flags} -o out.lurgrt");
        let run = scratch.convert(&arguments);
        let code = run.get_output().status.code().unwrap();
        writeln!(transcript, "$ lurgrt convert {arguments}\n{}[exit {code}]\n", support::stdout(&run)).unwrap();
    }
    for code in Group::CONVERT.codes {
        assert!(transcript.contains(&format!("[{code}]")), "no run shows {code}");
    }
    snapbox::assert_data_eq!(transcript, snapbox::file!["messages.txt"].raw());
}
