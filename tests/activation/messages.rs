//! The wording of each of the planner's findings.

use std::collections::HashSet;
use std::fmt::Write;

use lurgrt::activation::{Activation, Request, plan};
use lurgrt::diagnostic::Group;
use lurgrt::host::device::{Bound, Device, Limit};
use lurgrt::package::{Extent, Identity};
use lurgrt::{Code, Target};

use crate::support::base;
use crate::{on, on_every_target, over, sample};

#[test]
fn every_code_has_its_message() {
    let (mut text, mut seen) = (String::new(), HashSet::new());
    let mut show = |title: &str, activation: Activation<'_>| {
        writeln!(text, "# {title}: {}", activation.outcome.name()).unwrap();
        let is_new = |note: &lurgrt::Diagnostic| note.code != Code::INTERFACE_NOT_CHECKED || seen.is_empty();
        let notes: Vec<_> = activation.notes().into_iter().filter(is_new).collect();
        for finding in activation.diagnostics.iter().chain(&notes) {
            seen.insert(finding.code);
            writeln!(text, "{finding}").unwrap();
            for (label, value) in
                [("found", &*finding.found), ("expected", &finding.expected), ("help:", &finding.help)]
            {
                if !value.is_empty() {
                    writeln!(text, "  {label} {value}").unwrap();
                }
            }
        }
    };
    let [flat, ray, deferred, masked] =
        ["flat-v02", "pathtracer-v33", "deferred-v33", "masked-uniforms-v12"].map(sample);
    let [_, vulkan, webgpu, ..] = Device::built_ins();
    let usual = Request::default();

    show("fallback", plan(&ray, &Request { fallback: Some((&flat).into()), device: &webgpu, ..usual }));
    show("ray fallback", plan(&ray, &Request { fallback: Some((&ray).into()), ..usual }));
    show("needless fallback", plan(&flat, &Request { fallback: Some((&flat).into()), ..usual }));
    show("no ray queries", on(&on_every_target(ray.clone()), &webgpu));
    show(
        "small device",
        on(&flat, &Device::built_in(Target::Wgsl).with_limit(Limit::AttachmentSize, Bound::Exactly(1024))),
    );
    show("past the guarantees", on(&ray, &vulkan));

    let mut storage = base("storage-v08");
    storage.resources.iter_mut().for_each(|resource| (resource.view_numerator, resource.view_denominator) = (1, 1));
    storage.storage[0].count = 0;
    show("huge storage", plan(&storage, &Request { view: Extent::new(5000, 5000), ..usual }));

    let large = Request { device: &webgpu, view: Extent::new(3840, 2160), ..usual };
    show("peak over budget", plan(&deferred, &Request { active: Some((&deferred).into()), ..large }));
    show("over budget", plan(&deferred, &Request { view: Extent::new(7680, 4320), ..large }));

    let mut two_cameras = flat.clone();
    two_cameras.cameras.push(flat.cameras[0].clone());
    show("cameras", over(&flat, &two_cameras));

    let mut renamed = masked.clone();
    renamed.interface_identity = Identity([7; 32]);
    show("renamed uniform", over(&renamed, &masked));
    show("bare identity", plan(&masked, &Request { host: Some(renamed.interface_identity), ..usual }));
    show("stock host", plan(&masked, &Request { host: Some(deferred.interface_identity), ..usual }));
    show("uniforms gone", over(&deferred, &masked));
    let mut more_targets = on_every_target(deferred.clone());
    more_targets.interface_identity = Identity([7; 32]);
    show("more targets", over(&more_targets, &deferred));

    let mut disguised = sample("masked-uniforms-v12-new-interface");
    disguised.interface_identity = masked.interface_identity;
    show("stale identity", over(&disguised, &masked));

    assert_eq!(Group::ACTIVATION.codes.iter().find(|code| !seen.contains(code)), None);
    snapbox::assert_data_eq!(text, snapbox::file!["golden/messages.txt"].raw());
}
