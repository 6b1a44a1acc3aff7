//! Stage roles, and what the record of each one holds.

use super::{
    Feature, InputFormat, Retired, Status, Technique, Version, limits, technique::with_raster_names, word::numbered,
};

/// The job of a shader stage. It selects the stage's interface and the shape of its record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Role(pub(super) u8);

/// The kind of entry point that a role's artifact has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ShaderKind {
    /// A vertex shader.
    Vertex,
    /// A fragment shader.
    Fragment,
    /// A compute kernel.
    Compute,
    /// A library of several native ray stages.
    RayLibrary,
}

/// The vertex inputs of a stage. A location equals its position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VertexInputs {
    /// Not a vertex stage.
    None,
    /// Position, four matrix rows and a colour.
    Static,
    /// [`Self::Static`] and the two inputs that a visibility pass needs.
    StaticWithVisibility,
    /// The corner of the ray image.
    Image,
    /// The [retired](Retired::TwoInputImageVertex) form of [`Self::Image`].
    RetiredImage,
    /// The 16 inputs of forward lighting.
    Forward,
    /// The corner of a full-screen lighting draw.
    Lighting,
}

impl VertexInputs {
    /// The format at each location.
    pub const fn formats(self) -> &'static [InputFormat] {
        use InputFormat::{Float2 as F2, Float3 as F3, Float4 as F4};
        /// In the order of the variants.
        const FORMATS: &[&[InputFormat]] = &[
            &[],
            &[F3, F4, F4, F4, F4, F4],
            &[F3, F4, F4, F4, F4, F4, F2, F2],
            &[F2],
            &[F2, F4],
            &[F3, F4, F4, F4, F4, F4, F2, F3, F4, F4, F4, F4, F4, F2, F4, F2],
            &[F4],
        ];
        FORMATS[self as usize]
    }

    /// Whether a file of this version can hold them.
    pub const fn exists_in(self, version: Version) -> bool {
        match self {
            Self::StaticWithVisibility => version.has(Feature::Visibility),
            Self::RetiredImage => !version.has(Retired::TwoInputImageVertex.replaced_by()),
            _ => true,
        }
    }
}

#[derive(Clone, Copy)]
struct Facts {
    kind: ShaderKind,
    feature: Feature,
    loadable_since: Version,
    inputs: &'static [VertexInputs],
}

const COUNT: usize = 88;

macro_rules! roles {
    ($($word:literal $constant:ident $name:literal $kind:ident $feature:ident [$($inputs:ident)*],)*) => {
        impl Role {
            $(#[doc = concat!("Role ", $word, ", `", $name, "`.")] pub const $constant: Self = Self($word);)*
        }

        macro_rules! raster_role_names {
            ($base:tt $extra:tt) => { (pair_names!($base), pair_names!($extra)) };
        }

        const NAMES: [&str; COUNT] = {
            let (base, extra) = with_raster_names!(raster_role_names);
            let mut names = [""; COUNT];
            names.split_at_mut(base.len()).0.copy_from_slice(&base);
            names.split_at_mut(12).1.split_at_mut(extra.len()).0.copy_from_slice(&extra);
            $(names[$word] = $name;)*
            names
        };

        static FACTS: [Facts; COUNT] = {
            let mut facts = raster_facts();
            $(facts[$word] = Facts {
                kind: ShaderKind::$kind,
                feature: Feature::$feature,
                loadable_since: loadable_since(Feature::$feature),
                inputs: &[$(VertexInputs::$inputs),*],
            };)*
            facts
        };
    };
}

macro_rules! pair_names {
    ([$($technique:literal)*]) => { [$(concat!($technique, "Vertex"), concat!($technique, "Fragment")),*] };
}

/// The roles that came with deferred lighting were retired, and came back in a new form.
const fn loadable_since(feature: Feature) -> Version {
    if matches!(feature, Feature::Deferred) { Retired::EarlyDeferred.replaced_by().since() } else { feature.since() }
}

const fn raster_facts() -> [Facts; COUNT] {
    const fn fragment_of(technique: Technique) -> Facts {
        let feature = technique.feature();
        Facts { kind: ShaderKind::Fragment, feature, loadable_since: feature.since(), inputs: &[VertexInputs::None] }
    }
    let mut facts = [fragment_of(Technique::COLOR_AND_DEPTH); COUNT];
    let mut index = 0;
    while index < Technique::ALL.len() {
        let technique = Technique::ALL[index];
        if let (Some(_), Some([vertex, fragment])) = (technique.family(), technique.roles()) {
            let inputs = &[VertexInputs::Static, VertexInputs::StaticWithVisibility];
            facts[vertex.index()] = Facts { kind: ShaderKind::Vertex, inputs, ..fragment_of(technique) };
            facts[fragment.index()] = fragment_of(technique);
        }
        index += 1;
    }
    facts
}

// The roles left out here are the raster pairs, which `Technique::roles` numbers.
roles! {
    8 RAY_COMPUTE "RayCompute" Compute RayQueries [None],
    9 RAY_IMAGE_VERTEX "RayImageVertex" Vertex RayQueries [Image RetiredImage],
    10 RAY_IMAGE_FRAGMENT "RayImageFragment" Fragment RayQueries [None],
    11 SCENE_RAY_COMPUTE "SceneRayCompute" Compute RayQueries [None],
    68 PERSISTENT_RAY_COMPUTE "PersistentRayCompute" Compute Buffers [None],
    69 FORWARD_VERTEX "ForwardVertex" Vertex Forward [Forward],
    70 FORWARD_FRAGMENT "ForwardFragment" Fragment Forward [None],
    71 FORWARD_SHADOW "ForwardShadow" Fragment Forward [None],
    72 LIGHTING_VERTEX "LightingVertex" Vertex Forward [Lighting],
    73 LIGHTING_FRAGMENT "LightingFragment" Fragment Forward [None],
    74 LIGHTING_SHADOW "LightingShadow" Fragment Forward [None],
    75 NATIVE_RAY_STAGES "NativeRayStages" RayLibrary HardwarePipeline [None],
    76 CLUSTERED_FORWARD_FRAGMENT "ClusteredForwardFragment" Fragment Clustered [None],
    77 FORWARD_DEPTH "ForwardDepth" Fragment Clustered [None],
    78 DEFERRED_GBUFFER_FRAGMENT "DeferredGBufferFragment" Fragment Deferred [None],
    79 DEFERRED_LIGHTING_VERTEX "DeferredLightingVertex" Vertex Deferred [Lighting],
    80 DEFERRED_LIGHTING_FRAGMENT "DeferredLightingFragment" Fragment Deferred [None],
    81 DEFERRED_DEPTH_COPY_FRAGMENT "DeferredDepthCopyFragment" Fragment Deferred [None],
    82 DEFERRED_OPAQUE_GBUFFER_FRAGMENT "DeferredOpaqueGBufferFragment" Fragment DeferredOpaque [None],
    83 FORWARD_SURFACE_CHART_FRAGMENT "ForwardSurfaceChartFragment" Fragment RealtimeForward [None],
    84 FORWARD_REALTIME_FRAGMENT "ForwardRealtimeFragment" Fragment RealtimeForward [None],
    85 DEFERRED_PROBE_GBUFFER_FRAGMENT "DeferredProbeGBufferFragment" Fragment DeferredProbes [None],
    86 DEFERRED_SURFACE_CHART_GBUFFER_FRAGMENT "DeferredSurfaceChartGBufferFragment" Fragment DeferredSurfaceCharts [None],
    87 RECORD_READ_COMPUTE "RecordReadCompute" Compute RecordReaders [None],
}

impl Role {
    /// The three forms of the main ray kernel. A target has at most one.
    pub const MAIN_KERNELS: [Self; 3] = [Self::RAY_COMPUTE, Self::SCENE_RAY_COMPUTE, Self::PERSISTENT_RAY_COMPUTE];

    /// The kind of entry point that its artifact has.
    pub fn kind(self) -> ShaderKind {
        FACTS[self.index()].kind
    }

    /// The feature that brought it.
    pub fn feature(self) -> Feature {
        FACTS[self.index()].feature
    }

    /// The first version in which today's engine loads it.
    pub(crate) fn loadable_since(self) -> Version {
        FACTS[self.index()].loadable_since
    }

    /// The vertex inputs that it may have, the usual ones first.
    pub fn inputs(self) -> &'static [VertexInputs] {
        FACTS[self.index()].inputs
    }

    /// The raster technique that it belongs to, if it is half of a pair.
    pub const fn technique(self) -> Option<Technique> {
        match self.0 {
            base @ 0..=7 => Some(Technique(base / 2)),
            extra @ 12..=67 => Some(Technique((extra - 12) / 2 + 5)),
            _ => None,
        }
    }

    /// Whether it is a ray kernel of any form, and so has a workgroup.
    pub fn is_kernel(self) -> bool {
        matches!(self.kind(), ShaderKind::Compute | ShaderKind::RayLibrary)
    }

    /// The feature from which its record stores the workgroup, if it has one.
    pub fn workgroup_feature(self) -> Option<Feature> {
        match self.kind() {
            ShaderKind::Compute => Some(Feature::Workgroups),
            ShaderKind::RayLibrary => Some(Feature::NativeWorkgroups),
            ShaderKind::Vertex | ShaderKind::Fragment => None,
        }
    }

    /// Whether it is a forward, clustered or deferred stage. Their records have a list of texture names.
    pub const fn is_lighting(self) -> bool {
        matches!(self.0, 69..=74 | 76..=86)
    }

    /// How many slots its block names may use.
    pub const fn block_slots(self) -> u32 {
        if matches!(self.0, 78..=82) { limits::BINDING_SLOTS } else { limits::UNIFORM_SLOTS }
    }

    /// The retired content that it is in a file of this version.
    pub fn retired_in(self, version: Version) -> Option<Retired> {
        let retired = match self.feature() {
            Feature::RayQueries => Retired::SoftwareRays,
            Feature::Deferred if version.has(Feature::Deferred) => Retired::EarlyDeferred,
            _ => return None,
        };
        (!version.has(retired.replaced_by())).then_some(retired)
    }

    /// What the decoder answers when this role is newer than the file's version.
    pub fn status_when_early(self, version: Version) -> Status {
        let predates_rays = !version.has(Feature::RayQueries);
        let lighting_is_known = self.is_lighting() && version.has(Feature::ExtraRasterPairs);
        if predates_rays || lighting_is_known { Status::UnsupportedVersion } else { Status::Malformed }
    }
}

numbered!(Role, NAMES);
