codes! {
    "Decoding";

    TRUNCATED "truncated" Error [Malformed] []
        "The file ends before a field that its counts and lengths promise."
        "every field that the counts and lengths promise"
        "copy or cook the package again; if its size is right, an earlier count or length is wrong";
    FILE_TOO_LARGE "file-too-large" Error [CapacityExceeded] []
        "The file is over the engine's limit of 16 MiB."
        "at most 16777216 bytes"
        "cook for fewer targets, or without shader debug information";
    UNKNOWN_MAGIC "unknown-magic" Error [UnsupportedVersion] []
        "The file does not start as a package does."
        "LURG, LURP or LURC"
        "check that this is the cooked package, and that nothing compressed or wrapped it";
    VERSION_TOO_OLD "version-too-old" Error [UnsupportedVersion] []
        "The version is below the first published one."
        "a published version"
        "cook again";
    VERSION_TOO_NEW "version-too-new" Error [UnsupportedVersion] []
        "The version is newer than any that this release knows. The package may well be sound."
        "a version that this release knows"
        "update lurgrt, or cook for an older version";
    NEWER_THAN_ENGINE "newer-than-engine" Error [UnsupportedVersion] []
        "The version is newer than the newest format of the engine that was asked about."
        "a version that the engine knows"
        "use `lurgrt convert --to N`, or update the engine";
    RETIRED_CONTENT "retired-content" Error [UnsupportedVersion] []
        "The file is well formed, but holds content that only engines of its own time load."
        "content that the engine still loads"
        "cook again with the current engine; no conversion can repair this";
    TOO_MANY_RECORDS "too-many-records" Error [CapacityExceeded] []
        "A table has more records than the engine has room for."
        "a count within the table's limit"
        "simplify the graph or split it into several packages";
    TOO_MANY_RECIPE_KEYS "too-many-recipe-keys" Error [Malformed] []
        "There are more recipe keys than pairs of technique and target."
        "at most 180"
        "keep one key for each technique and target";
    UNKNOWN_VALUE "unknown-value" Error [Malformed] []
        "An enum or flag word has a value that no version defines."
        "one of the field's values"
        "store one of the field's values; if the cooker wrote this file, cook again";
    VALUE_TOO_NEW "value-too-new" Error [Malformed] []
        "A field uses a value that a later version brought."
        "a value that the file's version has"
        "write the package in a version that has the value";
    VALUE_OUT_OF_RANGE "value-out-of-range" Error [Malformed] []
        "A number is outside the range that the decoder takes."
        "a value within the field's range"
        "bring the value into range";
    NONZERO_PADDING "nonzero-padding" Error [Malformed] []
        "The bytes that round a name or an artifact up to whole words are not zero."
        "zero bytes"
        "pad with zeros; if this byte belongs to the text, its stored length is too short";
    TRAILING_BYTES "trailing-bytes" Error [Malformed] []
        "Bytes follow the last section."
        "the end of the file"
        "remove them; if they are sections, the version word or a count is too low";
    BAD_SCENE_DATA "bad-scene-data" Error [Malformed] []
        "An image pass reads scene data, or another pass reads no geometry."
        "no scene data on an image pass, and geometry on any other"
        "set scene_data to suit the technique";
    RAY_ONLY_FIELD "ray-only-field" Error [Malformed] []
        "A pass that traces no rays sets a field that only ray passes have."
        "the field's empty value on raster and image passes"
        "clear the field, or make this a ray pass";
    EXPOSURE_NOT_ALLOWED "exposure-not-allowed" Error [Malformed] []
        "A pass is tone-mapped although its technique cannot be."
        "exposure 0, except on a ray pass or, from version 29, a ColorAndDepth pass"
        "set the exposure to 0, or move it to the pass that lights the scene";
    CURVE_WITHOUT_EXPOSURE "curve-without-exposure" Error [Malformed] []
        "A pass chooses a tone curve but is not tone-mapped."
        "Reinhard, the stored default, when the exposure is 0"
        "give the pass an exposure, or reset the curve";
    SOURCE_COLOR_NOT_ALLOWED "source-color-not-allowed" Error [Malformed] []
        "A pass that cannot sample an image has a source colour."
        "no source colour, except on an image pass or, from version 41, a ray pass without work items"
        "remove the source colour";
    WORK_ITEMS_WITH_IMAGE "work-items-with-image" Error [Malformed] []
        "A work-item pass also has a camera, a colour, a launch size or a storage texture."
        "none of those on a work-item pass"
        "remove it, or set work_item_count to 0";
    BAD_LAUNCH_SIZE "bad-launch-size" Error [Malformed] []
        "The words that hold a launch size or mark a storage texture contradict each other."
        "both sides zero or both nonzero, in the one place that the version keeps them"
        "store the launch size once, with both sides";
    ROLE_TOO_NEW "role-too-new" Error [] []
        "A stage has a role that the file's version lacks. The engine's status depends on the role and the version."
        "a role that the file's version has"
        "write the package in a version that has the role";
    NATIVE_STAGES_OFF_METAL "native-stages-off-metal" Error [Malformed] []
        "Native ray stages exist only on Metal."
        "Metal"
        "remove the stage";
    NAMES_OFF_GLSL "names-off-glsl" Error [Malformed] []
        "A stage has block or texture names although its target binds by number."
        "0, except on GlslEs"
        "remove the names";
    BAD_VERTEX_INPUTS "bad-vertex-inputs" Error [Malformed] []
        "A stage's vertex inputs are not those of its role."
        "the role's inputs, with each location equal to its position"
        "compile the stage against the engine's vertex schema";
    BAD_WORKGROUP "bad-workgroup" Error [Malformed] []
        "A kernel's workgroup is empty or has depth."
        "nonzero x and y, and z of 1"
        "store the kernel's workgroup, usually 64x1x1 or 8x8x1";
    STAGE_DIFFERS_ACROSS_TARGETS "stage-differs-across-targets" Error [Malformed] []
        "Stages of one role have different vertex inputs or workgroups."
        "the same inputs and workgroup on every target"
        "compile every target from the same source";
    DUPLICATE_SLOT "duplicate-slot" Error [Malformed] []
        "A stage names two blocks, or two textures, at one slot."
        "each slot once"
        "remove one of the two, or correct its slot";
    ARTIFACT_TOO_LARGE "artifact-too-large" Error [CapacityExceeded] []
        "A shader is over the engine's limit of 2 MiB."
        "at most 2097152 bytes"
        "compile without debug information, or with less inlining";
    BAD_ARTIFACT_LENGTH "bad-artifact-length" Error [Malformed] []
        "A shader is empty, or is SPIR-V that ends inside a word."
        "at least one byte, and whole words for Spirv"
        "compile the shader again";
    BAD_ENTRY_NAME "bad-entry-name" Error [Malformed] []
        "An entry name is empty, too long, or not visible ASCII."
        "1 to 63 visible ASCII characters"
        "store the name of the shader's entry point";
    BAD_BINDING_NAME "bad-binding-name" Error [Malformed] []
        "A block or texture name is not an identifier."
        "1 to 63 ASCII letters, digits and underscores, not starting with a digit"
        "store the name that the GLSL source declares";
    BAD_PASS_NAME "bad-pass-name" Error [Malformed] []
        "A pass name is empty, too long, or not text."
        "1 to 127 bytes of UTF-8 with no zero byte"
        "rename the pass";
    DUPLICATE_STAGE "duplicate-stage" Error [Malformed] []
        "Two stages have the same role and target."
        "one stage for each role and target"
        "remove one of the two";
    MISSING_COMPANION_STAGE "missing-companion-stage" Error [Malformed] []
        "A target has a stage without another that must go with it."
        "the stages of a group on the same targets"
        "add the missing stage, or remove the group from that target";
    CONFLICTING_STAGES "conflicting-stages" Error [Malformed] []
        "The package has two forms of a stage that exclude each other."
        "one form of the forward fragment stage, and one form of the ray kernel"
        "keep one of the two";
    NATIVE_STAGES_MISMATCH "native-stages-mismatch" Error [Malformed] []
        "Native ray stages and passes with HardwarePipeline traversal do not occur together."
        "a NativeRayStages stage exactly when some pass has HardwarePipeline traversal"
        "add or remove the stage, or change the traversal";
    BAD_SHARED_RECORD "bad-shared-record" Error [Malformed] []
        "The shared record has no buffer to live in, or no stages to use it."
        "ray passes that all name one large enough buffer as buffer1, and a stage that reads the record"
        "give every ray pass the same buffer1, or set the stride to 0";
    BAD_RECORD_READERS "bad-record-readers" Error [Malformed] []
        "The reader mask, the reading kernel and the ray passes do not agree."
        "a mask exactly with a RecordReadCompute stage that matches the persistent kernel, and a pass for each bit"
        "set one bit for each ray program that only reads the record";
    UNUSED_MANDATORY_FEATURE "unused-mandatory-feature" Error [Malformed] []
        "Versions 45 and 47, and the optional table of version 46, are only for packages that use what they added."
        "a use of the feature"
        "write the package as version 46, and leave out its texture table if that is empty";
    BAD_STORAGE_RECORDS "bad-storage-records" Error [Malformed] []
        "Storage records are out of order, have no ray pass, or stand beside a shared record."
        "rising slots, a ray pass, and no shared record"
        "sort the records by slot, or remove them";
    UNSORTED_RECIPE_KEYS "unsorted-recipe-keys" Error [Malformed] []
        "Recipe keys repeat or are out of order."
        "keys that rise strictly by technique, then target"
        "sort the keys and remove repeats";
    BAD_TEXTURE_TABLE "bad-texture-table" Error [Malformed] []
        "A shader or sampled texture is out of range, follows a gap, or is where it cannot be."
        "resources in range, on ray passes, with no gap before them"
        "list each ray pass's textures from its first entry, and leave the rest absent";
    KERNEL_MISSING "kernel-missing" Error [Malformed] []
        "The package uses something that only a ray kernel can bind, and has no kernel."
        "a RayCompute, SceneRayCompute or PersistentRayCompute stage"
        "add the kernel, or stop using the feature";
    TOO_MANY_KERNEL_BINDINGS "too-many-kernel-bindings" Error [CapacityExceeded] []
        "A diagnostics package uses every optional kernel binding at once (inferred)."
        "at most 20 bindings"
        "drop one scene flag, or one shader or sampled texture";
}
