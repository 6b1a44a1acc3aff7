//! Independent faults are all reported, and one fault is reported once.

use lurgrt::format::{Load, Store, VertexInputs};
use lurgrt::package::{CameraId, Extent, Flag, Resource, ResourceId};
use lurgrt::{Code, Level, Options, Package, validate};

use crate::support;

fn codes_after(sample: &str, edit: impl FnOnce(&mut Package<'_>)) -> Vec<Code> {
    let bytes = support::sample(sample);
    let mut package = Package::parse(&bytes).unwrap();
    edit(&mut package);
    let report = validate(&package.to_bytes().unwrap(), &Options { level: Level::Plan, ..Options::default() });
    report.diagnostics.iter().map(|finding| finding.code).collect()
}

#[test]
fn independent_faults_come_in_the_engines_order() {
    let codes = codes_after("masked-uniforms-v12", |package| {
        package.uniforms.blocks[3].size = 0;
        package.passes[1].allows_repeated_coverage = Flag(2);
        package.passes[0].depth_load = Load::Load;
    });
    assert_eq!(codes, [Code::UNDEFINED_DEPTH_LOAD, Code::BAD_FLAG, Code::BAD_BLOCK_SIZE]);
}

#[test]
fn one_fault_brings_no_others_with_it() {
    let masked = |edit: fn(&mut Package<'_>)| codes_after("masked-uniforms-v12", edit);
    assert_eq!(masked(|package| package.resources[1].backing = ResourceId::new(9)), [Code::BAD_BACKING_INDEX]);
    assert_eq!(masked(|package| package.resources[0].bytes_per_pixel = 16), [Code::BYTES_PER_PIXEL_ON_IMAGE]);
    assert_eq!(masked(|package| package.cameras[0].target = None), [Code::BAD_CAMERA_TARGET]);
    assert_eq!(masked(|package| package.passes[0].color = None), [Code::MISSING_PASS_COLOR]);
    assert_eq!(masked(|package| package.passes[0].depth = ResourceId::new(0)), [Code::BAD_PASS_DEPTH]);
    assert_eq!(masked(|package| package.passes[0].color_store = Store::Discard), [Code::UNDEFINED_COLOR_LOAD]);
    assert_eq!(masked(|package| package.passes.clear()), [Code::EMPTY_PLAN]);
    assert_eq!(masked(|package| package.uniforms.fields[0].components = 9), [Code::BAD_FIELD_SHAPE]);
    assert_eq!(masked(|package| package.uniforms.bindings[0].value_count = 0), [Code::BAD_BINDING_RANGE]);

    let rays = |edit: fn(&mut Package<'_>)| codes_after("pathtracer-v33", edit);
    assert_eq!(rays(|package| package.passes[3].color = None), [Code::BAD_IMAGE_OPERAND]);
    assert_eq!(rays(|package| package.passes[3].camera = CameraId::new(5)), [Code::BAD_IMAGE_OPERAND]);
    assert_eq!(rays(|package| package.resources[0].width = 17), [Code::BAD_BUFFER_SHAPE]);
}

#[test]
fn an_empty_view_is_one_fault_and_like_faults_elsewhere_are_several() {
    let bytes = support::sample("pathtracer-v33");
    let report = validate(&bytes, &Options { view: Extent::new(0, 720), ..Options::default() });
    assert_eq!(report.diagnostics.iter().map(|finding| finding.code).collect::<Vec<_>>(), [Code::EMPTY_VIEW]);
    let both =
        codes_after("pathtracer-v33", |package| (package.resources[0].width, package.resources[3].width) = (1, 1));
    assert_eq!(both, [Code::BAD_BUFFER_SHAPE; 2]);
}

#[test]
fn nearly_every_one_word_edit_gets_one_error() {
    let options = Options { level: Level::Plan, ..Options::default() };
    let is_one_word =
        |case: &support::Case| case.name.split(' ').count() == 2 && case.name.split(':').nth(1) == Some("4");
    let refused = support::cases().filter(|case| case.rule.is_some() && is_one_word(case));
    let counts: Vec<_> = refused.map(|case| validate(&case.bytes, &options).errors().count()).collect();
    let single = counts.iter().filter(|count| **count == 1).count();
    // The rest do break several rules, such as a changed technique with the old one's attachments and no shaders.
    assert!(single * 4 >= counts.len() * 3, "{single} of {}", counts.len());
}

#[test]
fn a_faulty_work_item_pass_excuses_no_camera() {
    let mut package = support::base("work-items-v39");
    package.passes.iter_mut().find(|pass| pass.has_work_items()).unwrap().color_store = Store::Store;
    package.cameras.push(package.cameras[0].clone());
    let report = validate(&package.to_bytes().unwrap(), &Options::default());
    let codes: Vec<_> = report.errors().map(|finding| finding.code).collect();
    assert_eq!(codes, [Code::BAD_WORK_ITEM_PASS, Code::CAMERA_NOT_ROUTED]);
}

fn errors(package: &Package<'_>) -> Vec<Code> {
    let options = Options { level: Level::Plan, ..Options::default() };
    validate(&package.to_bytes().unwrap(), &options).errors().map(|finding| finding.code).collect()
}

#[test]
fn half_a_visibility_is_taken_to_mean_what_the_next_pass_has() {
    for (lacks_depth, next_has_none) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut package = support::base("visibility-v10");
        let [_, first, next] = &mut package.passes[..] else { panic!("it has three passes") };
        *(if lacks_depth { &mut first.visibility_depth } else { &mut first.visibility }) = None;
        if next_has_none {
            (next.visibility, next.visibility_depth) = (None, None);
        }
        assert_eq!(errors(&package), [Code::HALF_VISIBILITY], "{lacks_depth} {next_has_none}");
    }
}

#[test]
fn a_faulty_pass_that_names_its_output_excuses_no_other_resource() {
    let bytes = support::sample("pathtracer-v33");
    let mut package = Package::parse(&bytes).unwrap();
    let unwritten = ResourceId::new(package.resources.len());
    package.resources.push(Resource { backing: unwritten, ..package.resources[1].clone() });
    package.passes[0].color_store = Store::Discard;
    package.passes[3].source_color = unwritten;
    assert_eq!(errors(&package), [Code::BAD_RAY_COLOR_ACTIONS, Code::BAD_IMAGE_SOURCE]);
}

#[test]
fn a_raster_pass_with_no_attachment_may_have_meant_any() {
    let codes =
        codes_after("masked-uniforms-v12", |package| (package.passes[0].color, package.passes[0].depth) = (None, None));
    assert_eq!(codes, [Code::BAD_PASS_DEPTH, Code::MISSING_PASS_COLOR]);
}

#[test]
fn a_faulty_resource_is_not_blamed_again_as_a_camera_target() {
    let codes = codes_after("pathtracer-v33", |package| {
        package.cameras[0].target = ResourceId::new(0);
        package.resources[0].width = 17;
    });
    assert_eq!(codes, [Code::BAD_BUFFER_SHAPE]);
}

#[test]
fn a_raster_pass_that_no_ray_pass_reads_needs_no_visibility_inputs() {
    let mut package = support::base("visibility-v10");
    package.stages.iter_mut().find(|stage| stage.inputs != VertexInputs::None).unwrap().inputs = VertexInputs::Static;
    assert_eq!(errors(&package), [Code::BAD_VISIBILITY_SHADER]);
    package.passes.iter_mut().for_each(|pass| (pass.visibility, pass.visibility_depth) = (None, None));
    assert!(!errors(&package).contains(&Code::BAD_VISIBILITY_SHADER));
}
