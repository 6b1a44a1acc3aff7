codes! {
    "Likely mistakes";

    UNUSED_RESOURCE "unused-resource" Warning [] []
        "No pass uses a resource. The engine allocates it all the same."
        "a pass that uses it" "remove the resource";
    UNUSED_STAGES "unused-stages" Warning [] []
        "The package has shaders for a raster technique that no pass uses."
        "a pass with this technique" "remove the stages, or correct the technique of the pass that should use them";
    UNREAD_PASS "unread-pass" Warning [] []
        "Nothing reads what a pass writes, and it does not leave the graph. Writing a buffer counts as output."
        "a later pass that reads it, or an export" "remove the pass, or load its result in the next one";
    SHARED_CAMERA_TARGET "shared-camera-target" Warning [] []
        "Two cameras have one target, so one picture covers the other."
        "a target for each camera" "give the camera its own target";
    DUPLICATE_PASS_NAME "duplicate-pass-name" Warning [] []
        "Two passes have one name, so the engine's reports cannot tell them apart."
        "a name for each pass" "rename one of the two";
    OVERLAPPING_UNIFORM_FIELDS "overlapping-uniform-fields" Warning [] []
        "Two uniform fields share bytes. The later one overwrites the earlier."
        "fields that do not overlap" "store the offsets that the shader compiler reports";
    MISALIGNED_UNIFORM_VECTOR "misaligned-uniform-vector" Warning [] []
        "A uniform vector lies where its target's uniform layout never puts one."
        "a vector within one 16-byte row and, on Wgsl and GlslEs, at a multiple of 8 bytes for a pair or 16 for more" "store the offset that the shader compiler reports";
    BUFFER_SIZE_UNRELATED "buffer-size-unrelated" Warning [] []
        "A fixed-size buffer is no whole number of its own elements."
        "a multiple of bytes_per_pixel" "correct the size, or set bytes_per_pixel to 0";
    MIXED_KERNEL_FORMS "mixed-kernel-forms" Warning [] []
        "Some targets have the scene kernel and others the persistent one. The engine treats all as persistent."
        "one form on every target" "compile every target from the same kernel";
    UNUSED_VISIBILITY_INPUTS "unused-visibility-inputs" Warning [] []
        "A vertex stage takes the two visibility inputs, and no ray pass starts from visibility."
        "6 inputs, or a ray pass with visibility" "compile the stage without them, or give the ray passes visibility";
    STALE_RECIPE_KEY "stale-recipe-key" Warning [] []
        "A recipe key is for a technique that no pass uses, or a target with no stages."
        "keys for the package's own pipelines" "cook again";
    SCENE_FLAGS_WITHOUT_RAYS "scene-flags-without-rays" Warning [] []
        "Scene flags describe the ray kernel's bindings, and there is no ray pass."
        "no flags, or a ray pass" "clear the flags";
    LAUNCH_SIZE_MISMATCH "launch-size-mismatch" Warning [] []
        "A ray pass launches more pixels along an axis than its fixed-size colour has, or than any image can have."
        "a launch size within the image" "correct the launch size, or use work items";
    RECORD_EXCEEDS_BUFFER "record-exceeds-buffer" Warning [] []
        "At this view, the buffer that holds the shared record is smaller than the record."
        "a buffer at least as large as the stride" "give the buffer a fixed size";
    RECORD_NEVER_WRITTEN "record-never-written" Warning [] []
        "Every ray pass only reads the shared record, so it stays zero."
        "a ray program that writes the record" "clear the writer's bit in the reader mask";
    SHADER_TEXTURE_REWRITTEN "shader-texture-rewritten" Warning [] []
        "Several passes write one shader texture."
        "one writer for each texture" "write to a second texture, unless the passes fill different parts";
    TEXTURE_SAMPLED_TWICE "texture-sampled-twice" Warning [] []
        "A pass samples one texture at several slots."
        "each texture once" "name the texture that the second slot was meant to have";
    OLDER_ENGINE_RAY_LIMIT "older-engine-ray-limit" Warning [Unsupported] []
        "Engines up to about format 29 take 4 ray passes and 4 ray programs. Today's take 12 and 16, in files of any version."
        "at most 4 ray passes, with programs 0 to 3" "run it on an engine of format 32 or later";
    OLDER_ENGINE_DXIL "older-engine-dxil" Warning [Malformed] []
        "DXIL came after format 28 and by format 39. An engine without it refuses the whole file."
        "no Dxil records for such an engine" "cook without Direct3D 12, or run it on an engine of format 39 or later";
}
