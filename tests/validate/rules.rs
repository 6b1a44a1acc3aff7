//! Rules that the conformance cases do not show, each as a small edit to a valid package.

use lurgrt::format::{Load, ResourceKind, Role, SceneFlags, Store, Technique, Traversal, VertexInputs};
use lurgrt::package::{
    CameraId, Extent, Flag, Identity, Pass, RayProgram, RecipeKey, Resource, ResourceId, SamplerSlot, Stage,
};
use lurgrt::{Code, Diagnostic, Level, Magic, Options, Package, Status, Target, Version, validate};

use crate::support::{self, base};

pub struct Example {
    code: Code,
    base: Package<'static>,
    edit: fn(&mut Package<'static>, &mut Options),
}

impl Example {
    pub fn findings(&self) -> Vec<Diagnostic> {
        let (mut package, mut options) = (self.base.clone(), Options::default());
        (self.edit)(&mut package, &mut options);
        validate(&package.to_bytes_unchecked().unwrap(), &options).diagnostics
    }
}

fn sample(name: &str) -> Package<'static> {
    Package::parse(&support::sample(name)).unwrap().into_owned()
}

fn id(index: usize) -> Option<ResourceId> {
    ResourceId::new(index)
}

/// Adds a self-backed copy of a resource that stays inside the graph.
fn add_like(package: &mut Package<'_>, model: Option<ResourceId>) -> Option<ResourceId> {
    let backing = id(package.resources.len());
    let model = package.resource(model).unwrap().clone();
    package.resources.push(Resource { backing, is_exported: Flag::NO, is_surface: Flag::NO, ..model });
    backing
}

fn stage<'p>(package: &'p mut Package<'static>, role: Role) -> &'p mut Stage<'static> {
    package.stages.iter_mut().find(|stage| stage.role == role).unwrap()
}

fn last_ray_pass<'p>(package: &'p mut Package<'static>) -> &'p mut Pass<'static> {
    package.passes.iter_mut().rfind(|pass| pass.is_ray()).unwrap()
}

pub fn examples() -> Vec<Example> {
    [refusals(), drawing(), lints()].into_iter().flatten().collect()
}

fn example(code: Code, base: Package<'static>, edit: fn(&mut Package<'static>, &mut Options)) -> Example {
    Example { code, base, edit }
}

fn refusals() -> Vec<Example> {
    vec![
        example(Code::NEWER_THAN_ENGINE, sample("deferred-v33"), |_, options| options.engine = Version::new(32)),
        example(Code::EMPTY_VIEW, sample("deferred-v33"), |_, options| options.view = Extent::new(1280, 0)),
        example(Code::STORAGE_TEXTURE_REWRITTEN, base("storage-texture-v42"), |package, _| {
            let writer = package.passes.iter().position(|pass| pass.storage_texture).unwrap();
            package.passes.insert(writer, package.passes[writer].clone());
        }),
        example(Code::TOO_MANY_KERNEL_BINDINGS, base("everything-v47"), |package, _| use_every_binding(package)),
    ]
}

fn use_every_binding(package: &mut Package<'static>) {
    package.magic = Magic::Diagnostics;
    package.scene_flags = SceneFlags::LTC_TABLE
        | SceneFlags::FAILURE_SUMMARY
        | SceneFlags::ATMOSPHERE_SKY
        | SceneFlags::AERIAL_PERSPECTIVE;
    let pass = last_ray_pass(package);
    (pass.visibility, pass.source_color, pass.traversal) = (id(0), id(0), Traversal::NativeQuery);
    (pass.shader_textures, pass.sampled_textures) = ([id(0); 3], [id(0); 2]);
}

fn drawing() -> Vec<Example> {
    vec![
        example(Code::TARGET_NOT_RUNNABLE, sample("flat-v02"), |_, options| options.targets.insert(Target::Dxil)),
        example(Code::INCOMPLETE_TARGET, sample("pathtracer-v33"), |package, _| {
            package.stages.retain(|stage| stage.target != Target::Spirv || stage.role.technique().is_some());
        }),
        example(Code::UNUSABLE_ENTRY_NAME, sample("flat-v02"), |package, _| {
            package.stages[1].entry = "flat::vertex".into()
        }),
        example(Code::NOT_SPIRV, sample("flat-v02"), |package, _| package.stages[0].artifact.to_mut().truncate(16)),
        example(Code::RAY_PLAN_WITHOUT_KERNEL, base("loop-v18"), |package, _| {
            package.stages.retain(|stage| stage.role.technique().is_some());
        }),
        example(Code::NATIVE_WORKGROUP_DIFFERS, base("record-v44"), |package, _| {
            stage(package, Role::NATIVE_RAY_STAGES).workgroup = Some(Extent::new(4, 4));
        }),
        example(Code::TEXTURE_WITHOUT_SAMPLER, base("deferred-glsl-v33"), |package, _| {
            let texture = package.stage(Role::DEFERRED_LIGHTING_FRAGMENT, Target::GlslEs).unwrap().textures[0].clone();
            let is_copy = |stage: &&mut Stage<'_>| {
                stage.role == Role::DEFERRED_DEPTH_COPY_FRAGMENT && stage.target == Target::GlslEs
            };
            package.stages.iter_mut().find(is_copy).unwrap().textures =
                vec![lurgrt::package::TextureName { sampler: None, ..texture }];
        }),
        example(Code::SAMPLER_SLOT_TAKEN, base("deferred-glsl-v33"), |package, _| {
            package.stages.iter_mut().find_map(|stage| stage.textures.first_mut()).unwrap().sampler =
                SamplerSlot::new(15);
        }),
        example(Code::MISSING_BLOCK_NAME, sample("masked-uniforms-v12"), |package, _| {
            package.stages.iter_mut().for_each(|stage| stage.block_names.retain(|block| block.slot != 3));
        }),
        example(Code::REPEATED_COVERAGE, sample("prepass-v23"), |package, _| {
            package.passes[0].allows_repeated_coverage = Flag::NO
        }),
        example(Code::REPEATED_COVERAGE, base("visibility-v10"), |package, _| {
            package.passes[0].allows_repeated_coverage = Flag::NO
        }),
        example(Code::UPSCALE_WITH_LIGHTING, sample("prepass-v23"), |package, _| {
            let upscale = sample("pathtracer-v33").passes.pop().unwrap();
            let source_color = package.passes[1].color;
            let color = add_like(package, source_color);
            package.passes.push(Pass { color, source_color, ..upscale });
        }),
        example(Code::RAY_IMAGE_TOO_LARGE, base("ray-v09"), |package, _| {
            for image in &mut package.resources {
                (image.width, image.height, image.view_numerator) = (4097, 4096, 0);
            }
        }),
        example(Code::DEFERRED_TO_SURFACE, sample("deferred-v33"), |package, _| {
            package
                .resources
                .iter_mut()
                .for_each(|image| (image.is_surface, image.is_exported) = (Flag::YES, Flag::NO));
        }),
        example(Code::SURFACE_SIZE, sample("masked-uniforms-v12"), |package, _| {
            package.resources.iter_mut().for_each(|image| image.view_denominator = 2);
        }),
        example(Code::DEPTH_ON_BUFFER, base("buffers-v09"), |package, _| {
            let backing = id(package.resources.len());
            let buffer = Resource { kind: ResourceKind::Buffer, width: 64, height: 1, backing, ..Resource::default() };
            package.resources.extend([buffer.clone(), Resource { kind: ResourceKind::Depth, ..buffer }]);
        }),
    ]
}

fn lints() -> Vec<Example> {
    vec![
        example(Code::UNUSED_RESOURCE, sample("pathtracer-v33"), |package, _| _ = add_like(package, id(1))),
        example(Code::UNUSED_STAGES, sample("masked-uniforms-v12"), |package, _| {
            package.passes.pop();
            package.uniforms = Default::default();
        }),
        example(Code::UNREAD_PASS, sample("masked-uniforms-v12"), |package, _| {
            (package.passes[1].color_load, package.passes[1].depth_load) = (Load::Clear, Load::Clear);
        }),
        example(Code::UNREAD_PASS, sample("prepass-v23"), |package, _| package.passes[1].depth_load = Load::Clear),
        example(Code::SHARED_CAMERA_TARGET, sample("masked-uniforms-v12"), |package, _| {
            package.cameras.push(package.cameras[0].clone());
            package.passes[1].camera = CameraId::new(1);
        }),
        example(Code::DUPLICATE_PASS_NAME, sample("prepass-v23"), |package, _| {
            package.passes.iter_mut().for_each(|pass| pass.name = "Main/\u{1b}[31m\"draw\"\n".into());
        }),
        example(Code::OVERLAPPING_UNIFORM_FIELDS, sample("masked-uniforms-v12"), |package, _| {
            package.uniforms.fields[1].byte_offset = 4
        }),
        example(Code::MISALIGNED_UNIFORM_VECTOR, sample("masked-uniforms-v12"), |package, _| {
            package.uniforms.fields[2].byte_offset = 12
        }),
        example(Code::MISALIGNED_UNIFORM_VECTOR, sample("masked-uniforms-v12"), |package, _| {
            let mut on_wgsl = package.uniforms.fields.iter_mut().filter(|field| field.target == Target::Wgsl);
            (on_wgsl.next().unwrap().byte_offset, on_wgsl.next().unwrap().byte_offset) = (4, 0);
        }),
        example(Code::BUFFER_SIZE_UNRELATED, sample("pathtracer-v33"), |package, _| {
            (package.resources[0].view_numerator, package.resources[0].width) = (0, 1040);
        }),
        example(Code::MIXED_KERNEL_FORMS, sample("pathtracer-v33"), |package, _| {
            stage(package, Role::PERSISTENT_RAY_COMPUTE).role = Role::SCENE_RAY_COMPUTE;
        }),
        example(Code::UNUSED_VISIBILITY_INPUTS, sample("masked-uniforms-v12"), |package, _| {
            let vertex = package.stages[0].role;
            let stages = package.stages.iter_mut().filter(|stage| stage.role == vertex);
            stages.for_each(|stage| stage.inputs = VertexInputs::StaticWithVisibility);
        }),
        example(Code::STALE_RECIPE_KEY, sample("compute-bvh-v43"), |package, _| {
            package.recipe_keys.push(RecipeKey {
                technique: Technique::METALFX_SPATIAL,
                target: Target::Metal,
                key: Identity::default(),
            });
        }),
        example(Code::STALE_RECIPE_KEY, sample("compute-bvh-v43"), |package, _| {
            package.recipe_keys =
                vec![RecipeKey { technique: Technique::RAY_TRACING, target: Target::Dxil, key: Identity::default() }];
        }),
        example(Code::SCENE_FLAGS_WITHOUT_RAYS, sample("deferred-v33"), |package, _| {
            let kernel = sample("pathtracer-v33").stages.into_iter().filter(|stage| stage.role.technique().is_none());
            package.stages.extend(kernel);
            package.scene_flags = SceneFlags::FAILURE_SUMMARY;
        }),
        example(Code::LAUNCH_SIZE_MISMATCH, base("launch-v43"), |package, _| {
            let pass = last_ray_pass(package);
            (pass.launch_width, pass.launch_height) = (16385, 1);
        }),
        example(Code::RECORD_EXCEEDS_BUFFER, base("reader-v45"), |package, options| {
            let buffer = last_ray_pass(package).buffer1.unwrap().index();
            (package.resources[buffer].view_numerator, package.resources[buffer].bytes_per_pixel) = (1, 16);
            (package.shared_record.stride, options.view) = (32, Extent::new(1, 1));
        }),
        example(Code::RECORD_NEVER_WRITTEN, base("reader-v45"), |package, _| {
            package.shared_record.reader_mask =
                package.passes.iter().fold(0, |mask, pass| mask | 1 << pass.ray_program.0);
        }),
        example(Code::SHADER_TEXTURE_REWRITTEN, base("everything-v47"), |package, _| {
            let writer = package.passes.iter().position(Pass::has_shader_textures).unwrap();
            package.passes.insert(writer, Pass { name: "Again".into(), ..package.passes[writer].clone() });
        }),
        example(Code::TEXTURE_SAMPLED_TWICE, base("sampled-v47"), |package, _| {
            let pass = last_ray_pass(package);
            pass.sampled_textures[0] = pass.source_color;
        }),
        example(Code::OLDER_ENGINE_RAY_LIMIT, base("buffers-v31"), |package, _| {
            last_ray_pass(package).ray_program = RayProgram(4)
        }),
        example(Code::OLDER_ENGINE_DXIL, sample("flat-v02"), |package, options| {
            package
                .stages
                .iter_mut()
                .filter(|stage| stage.target == Target::Wgsl)
                .for_each(|stage| stage.target = Target::Dxil);
            (options.engine, options.level) = (Version::new(38), Level::Plan);
        }),
    ]
}

#[test]
fn each_edit_raises_its_code_and_its_base_does_not() {
    for example in examples() {
        let (code, findings) = (example.code, example.findings());
        assert!(findings.iter().any(|finding| finding.code == code), "no {code} in {findings:#?}");
        let untouched = Example { edit: |_, _| {}, ..example }.findings();
        assert!(untouched.iter().all(|finding| finding.code != code), "the base has {code}");
    }
}

#[test]
fn the_kernel_runs_out_of_bindings_only_with_every_ingredient() {
    let spare_one: [fn(&mut Package<'static>); 6] = [
        |package| package.magic = Magic::Runtime,
        |package| {
            package.scene_flags = SceneFlags::LTC_TABLE | SceneFlags::FAILURE_SUMMARY | SceneFlags::ATMOSPHERE_SKY
        },
        |package| package.passes.iter_mut().for_each(|pass| pass.visibility = None),
        |package| {
            package
                .passes
                .iter_mut()
                .filter(|pass| pass.is_ray())
                .for_each(|pass| pass.traversal = Traversal::ComputeBvh)
        },
        |package| package.passes.iter_mut().for_each(|pass| pass.shader_textures[2] = None),
        |package| package.passes.iter_mut().for_each(|pass| pass.sampled_textures[1] = None),
    ];
    for (index, spare) in spare_one.into_iter().enumerate() {
        let mut package = base("everything-v47");
        use_every_binding(&mut package);
        spare(&mut package);
        let report = validate(&package.to_bytes_unchecked().unwrap(), &Options::default());
        assert_eq!(report.engine.decode, Status::Ready, "edit {index}: {:?}", report.diagnostics);
    }
}

#[test]
fn a_clustered_prepass_runs_without_its_own_shaders() {
    let mut package = sample("prepass-v23");
    let is_prepass = |stage: &Stage<'_>| stage.role.technique() == Some(Technique::DEPTH_ONLY);
    let fragment = package.stages.iter_mut().rfind(|stage| is_prepass(stage)).unwrap();
    fragment.entry = "never-compiled".into();
    assert!(validate(&package.to_bytes().unwrap(), &Options::default()).is_valid());
}

#[test]
fn a_package_with_no_complete_target_is_invalid() {
    let mut package = sample("pathtracer-v33");
    package.stages.retain(|stage| (stage.target == Target::Metal) == stage.role.technique().is_some());
    let report = validate(&package.to_bytes().unwrap(), &Options::default());
    assert_eq!(report.engine.plan, Some(Status::Ready));
    assert_eq!(report.errors().map(|finding| finding.code).collect::<Vec<_>>(), [Code::TARGET_NOT_RUNNABLE; 2]);
}

#[test]
fn the_message_of_a_discarded_depth_names_both_passes() {
    let mut package = sample("prepass-v23");
    package.passes[0].depth_store = Store::Discard;
    let report = validate(&package.to_bytes().unwrap(), &Options::default());
    let [finding] = &report.diagnostics[..] else { panic!("{report:?}") };
    assert_eq!(
        (finding.code, finding.field.unwrap().to_string()),
        (Code::UNDEFINED_DEPTH_LOAD, "passes[1].depth_load".into())
    );
    assert!(finding.found.contains("discarded by pass 0") && finding.help.contains(&*package.passes[0].name));
}

#[test]
fn the_message_of_an_undefined_upscale_source_says_why() {
    let mut package = sample("pathtracer-v33");
    package.passes[3].source_color = add_like(&mut package, id(1));
    let report = validate(&package.to_bytes().unwrap(), &Options::default());
    let finding = &report.diagnostics[0];
    assert_eq!((finding.code, &*finding.found), (Code::BAD_IMAGE_SOURCE, "no earlier pass writes resource 4"));
}
