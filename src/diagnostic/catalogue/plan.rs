codes! {
    "Admission";

    BYTES_PER_PIXEL_ON_IMAGE "bytes-per-pixel-on-image" Error [InvalidDescription] [S2]
        "An image has a size per pixel, which only buffers have."
        "0" "set bytes_per_pixel to 0";
    BAD_BUFFER_SHAPE "bad-buffer-shape" Error [InvalidDescription] [S3]
        "A buffer's size, height or bytes per pixel is not one that the engine takes."
        "a size of 16 bytes to 256 MiB and at most 4096 bytes per pixel, both in multiples of 16, and height 1"
        "correct the buffer's size; a view-relative buffer needs its bytes per pixel too";
    EMPTY_VIEW "empty-view" Error [NotReady] [S4]
        "A resource follows the view, and the view has no area."
        "a view with a nonzero width and height" "give the view a size before staging the package";
    SCALED_SIZE_TOO_LARGE "scaled-size-too-large" Error [CapacityExceeded] [S5]
        "At this view, a view-relative resource is over 16384 pixels along an axis."
        "at most 16384 pixels along each axis" "lower the resource's scale, or use a smaller view";
    SCALED_BUFFER_TOO_LARGE "scaled-buffer-too-large" Error [CapacityExceeded] [S6]
        "At this view, a view-relative buffer is over 256 MiB."
        "at most 268435456 bytes" "lower the buffer's scale or bytes per pixel, or use a smaller view";
    EMPTY_IMAGE "empty-image" Error [InvalidDescription] [S7]
        "A fixed-size image has no area."
        "a nonzero width and height" "give the image a size, or make it follow the view";
    IMAGE_TOO_LARGE "image-too-large" Error [CapacityExceeded] [S8]
        "A fixed-size image is over 16384 pixels along an axis."
        "at most 16384 pixels along each axis" "make the image smaller";
    EMPTY_PLAN "empty-plan" Error [InvalidDescription] [H1]
        "The plan has no resource, no pass or no camera."
        "at least one of each" "add a camera, its target, and a pass that draws to it";
    BAD_BACKING_INDEX "bad-backing-index" Error [InvalidDescription] [R1]
        "A resource's backing is no resource."
        "the index of a resource" "use the resource's own index, or for a depth that of its colour";
    BAD_FLAG "bad-flag" Error [InvalidDescription] [R1 P2]
        "A flag word is neither 0 nor 1."
        "0 or 1" "store 1 for a flag that is set";
    BUFFER_NOT_PRIVATE "buffer-not-private" Error [InvalidDescription] [R2]
        "A buffer is backed by another resource, is the surface or is exported."
        "a buffer that backs itself and stays inside the graph" "make it its own backing, and clear both flags";
    SECOND_SURFACE "second-surface" Error [Unsupported] [R3]
        "Surface resources have different backings, and a window has one surface."
        "one backing for all surface resources" "keep one surface colour, and export the other";
    SECOND_DEPTH "second-depth" Error [Unsupported] [R4]
        "Two depths have the same backing, which has room for one."
        "one depth for each backing" "use the earlier depth, or give this one its own colour";
    CHAINED_BACKING "chained-backing" Error [Unsupported] [R5]
        "A resource's backing is itself backed by another."
        "a backing that backs itself" "name the resource that owns the memory";
    BACKING_MISMATCH "backing-mismatch" Error [Unsupported] [R6]
        "A resource differs from its backing in size, scale or being the surface. Scales compare as stored, so 1/2 is not 2/4."
        "the backing's size, scale and surface flag" "copy them from the backing";
    COLOR_NOT_OWN_BACKING "color-not-own-backing" Error [Unsupported] [R7]
        "A colour is backed by another resource. Colours never share memory."
        "its own index" "make the colour its own backing";
    EXPORTED_SURFACE "exported-surface" Error [Unsupported] [R8]
        "A resource is both the surface and exported."
        "at most one of the two" "draw off screen to export, or stop exporting";
    BAD_CAMERA_TARGET "bad-camera-target" Error [InvalidDescription] [K1]
        "A camera's target is no resource."
        "the index of a resource" "name the resource that shows this camera's picture";
    CAMERA_TARGET_NOT_OUTPUT "camera-target-not-output" Error [InvalidDescription] [K2]
        "A camera's target never leaves the graph."
        "an exported resource or a surface colour" "export the target, or make it the surface";
    BAD_SAMPLED_TEXTURE "bad-sampled-texture" Error [InvalidDescription] [N2]
        "A ray pass samples something other than the output of an earlier ray pass, or samples and has visibility."
        "a colour that an earlier ray pass wrote and this one does not, on a pass without visibility"
        "write the texture in an earlier ray pass";
    BAD_SHADER_TEXTURE "bad-shader-texture" Error [InvalidDescription] [N4]
        "A shader texture is not an off-screen colour, or the pass uses it as an attachment too."
        "an off-screen colour that the pass names nowhere else" "give the shader texture its own colour resource";
    SHADER_TEXTURE_SAMPLED "shader-texture-sampled" Error [InvalidDescription] [N5]
        "A pass samples a texture that it also writes."
        "different textures to read and to write" "write to a second texture";
    SHADER_TEXTURE_REPEATED "shader-texture-repeated" Error [InvalidDescription] [N6]
        "A pass lists one shader texture twice."
        "each texture once" "remove the repeat";
    SHADER_TEXTURE_WITH_VISIBILITY "shader-texture-with-visibility" Error [InvalidDescription] [N7]
        "A pass has shader textures and visibility, which take the same kernel slots."
        "one or the other" "remove the visibility, or the shader textures";
    BAD_TEXTURE_ONLY_PASS "bad-texture-only-pass" Error [InvalidDescription] [N8]
        "A pass that writes only shader textures has no size to launch, or treats a colour that it lacks."
        "work items or a launch size, no post-processing, and colour Discard/Discard"
        "give the pass a launch size or work items, and clear what applies to a colour";
    BAD_STORAGE_PASS "bad-storage-pass" Error [InvalidDescription] [N10]
        "A pass that writes a storage texture has visibility or post-processing."
        "no visibility, accumulation, exposure or denoising" "do that in a later pass that samples the texture";
    STORAGE_TARGET_AS_COLOR "storage-target-as-color" Error [InvalidDescription] [N11]
        "A pass draws to a colour that some pass writes as a storage or shader texture."
        "a colour that no kernel writes directly" "draw to another colour";
    STORAGE_TARGET_WITH_DEPTH "storage-target-with-depth" Error [InvalidDescription] [N12]
        "A pass's depth is backed by a colour that some pass writes as a storage or shader texture."
        "a depth on a colour that no kernel writes directly" "back the depth with another colour";
    BAD_IMAGE_OPERAND "bad-image-operand" Error [InvalidDescription] [I1]
        "An image pass lacks its camera, source or destination, or reads what it writes."
        "a camera, and two different resources" "name a camera, a source colour and another colour to write";
    BAD_IMAGE_SOURCE "bad-image-source" Error [InvalidDescription] [I2]
        "An image pass reads something other than an off-screen colour that an earlier pass stored."
        "an off-screen colour with defined contents" "store the source in an earlier pass, off screen";
    BAD_IMAGE_DESTINATION "bad-image-destination" Error [InvalidDescription] [I2]
        "An image pass writes something other than a colour."
        "a colour" "write to a colour";
    BAD_IMAGE_ATTACHMENTS "bad-image-attachments" Error [InvalidDescription] [I3]
        "An image pass has a depth, or does not simply replace its colour."
        "colour Clear/Store, no depth, and depth Discard/Discard" "set the attachments as expected";
    FIELD_NOT_FOR_PASS "field-not-for-pass" Error [InvalidDescription] [I4 X1]
        "A raster or image pass has a ray program, a buffer or visibility, or an image pass allows repeated coverage."
        "the field's empty value" "clear the field";
    UPSCALE_SHRINKS "upscale-shrinks" Error [InvalidDescription] [I5]
        "A MetalFX pass writes an image that is smaller than its source."
        "a destination at least as large as the source on both axes" "use BilinearUpscale, or make the source smaller";
    BAD_PASS_CAMERA "bad-pass-camera" Error [InvalidDescription] [P2]
        "A pass's camera is no camera."
        "the index of a camera" "name one of the package's cameras";
    BAD_PASS_DEPTH "bad-pass-depth" Error [InvalidDescription] [P2 X2]
        "A raster pass has no depth resource."
        "the index of a depth" "name a depth that is backed by the pass's colour";
    RAY_RUN_BROKEN "ray-run-broken" Error [Unsupported] [Y1]
        "Another kind of pass comes between two ray passes."
        "ray passes in one unbroken run" "move the other pass before or after all ray passes";
    RAY_PROGRAM_TOO_HIGH "ray-program-too-high" Error [Unsupported] [Y1]
        "A ray pass runs a program that no kernel can have."
        "0 to 15" "number the kernel's programs from 0";
    BAD_RAY_BUFFER "bad-ray-buffer" Error [InvalidDescription] [Y2]
        "A ray pass binds something other than a buffer as one."
        "the index of a buffer, or absent" "name a buffer, or leave the field absent";
    SAME_BUFFER_TWICE "same-buffer-twice" Error [InvalidDescription] [Y3]
        "A ray pass binds one buffer to both slots."
        "two different buffers" "leave one of the two absent";
    TOO_MANY_RAY_PASSES "too-many-ray-passes" Error [Unsupported] [Y4 Y11 Y12]
        "The plan has more than 12 ray passes."
        "at most 12" "merge ray programs";
    RAY_PASS_WITH_DEPTH "ray-pass-with-depth" Error [Unsupported] [Y4 Y11 Y12]
        "A ray pass has a depth, or loads or stores one."
        "no depth, and depth Discard/Discard" "remove the depth, and discard it on both sides";
    BAD_WORK_ITEM_PASS "bad-work-item-pass" Error [Unsupported] [Y11]
        "A work-item pass has nothing to write, or has something that only a pass over pixels can have."
        "a buffer or shader texture, colour Discard/Discard, and no visibility, post-processing or HardwarePipeline"
        "give the pass a buffer, and clear what applies to an image";
    BAD_RAY_COLOR "bad-ray-color" Error [Unsupported] [Y4]
        "A ray pass writes something other than an off-screen colour."
        "an off-screen colour" "trace to an off-screen colour, and bring it to the surface with an image pass";
    BAD_RAY_COLOR_ACTIONS "bad-ray-color-actions" Error [Unsupported] [Y4]
        "A ray pass loads or stores its colour in a way that the engine does not do."
        "Clear/Store, or Load/Store for a storage texture" "set the load and the store as expected";
    STORAGE_TEXTURE_REWRITTEN "storage-texture-rewritten" Error [Unsupported] [Y4]
        "A storage texture has a second writer."
        "a colour that no earlier pass wrote" "write to a new storage texture, and sample the first";
    HALF_VISIBILITY "half-visibility" Error [InvalidDescription] [Y5]
        "A ray pass has one of the two visibility resources."
        "both visibility and visibility_depth, or neither" "name the colour and the depth of the visibility pass";
    MIXED_VISIBILITY "mixed-visibility" Error [Unsupported] [Y6 Y11 Y12]
        "Some ray passes start from visibility and others do not."
        "visibility on every ray pass, or on none" "give every ray pass the same visibility, or remove it";
    BAD_VISIBILITY_OPERAND "bad-visibility-operand" Error [InvalidDescription] [Y7]
        "Visibility is no resource, is the pass's own colour, or has no pass before it."
        "resources that an earlier raster pass drew" "draw visibility to its own colour and depth first";
    UNUSABLE_VISIBILITY "unusable-visibility" Error [Unsupported] [Y8]
        "Visibility is not a stored off-screen colour and depth of the ray image's size."
        "a defined off-screen colour of the ray image's size and scale, with its own defined depth"
        "store both in the raster pass, at the ray image's size";
    VISIBILITY_LAUNCH_MISMATCH "visibility-launch-mismatch" Error [Unsupported] [Y13]
        "A ray pass launches another size than its visibility has."
        "fixed-size visibility that equals the launch size" "remove the launch size, or fix visibility to it";
    VISIBILITY_CHANGES "visibility-changes" Error [Unsupported] [Y9]
        "Consecutive ray passes differ in camera or visibility."
        "the previous ray pass's camera and visibility" "use one camera and one visibility for the whole run";
    BAD_VISIBILITY_PRODUCER "bad-visibility-producer" Error [Unsupported] [Y10]
        "The pass before the ray passes does not draw their visibility."
        "an opaque colour pass with the same camera that clears and stores the visibility colour and depth"
        "put the visibility pass directly before the first ray pass";
    UNDEFINED_DEPTH_LOAD "undefined-depth-load" Error [InvalidDescription] [X2]
        "A pass loads depth that no earlier pass stored. Nothing carries over between frames."
        "Clear or Discard, or Load after a pass that stored the depth" "store depth in an earlier pass, or clear it here";
    MISSING_PASS_COLOR "missing-pass-color" Error [InvalidDescription] [X3]
        "A pass that writes colour has no colour resource."
        "the index of a colour" "name the colour that backs the pass's depth, or use a depth-only technique";
    COLOR_DEPTH_MISMATCH "color-depth-mismatch" Error [Unsupported] [X4]
        "A pass's colour is not a colour, or does not back its depth."
        "the colour that backs the pass's depth" "back the depth with this colour";
    UNDEFINED_COLOR_LOAD "undefined-color-load" Error [Unsupported] [X4]
        "A pass loads colour that no earlier pass stored. Nothing carries over between frames."
        "Clear or Discard, or Load after a pass that stored the colour" "store colour in an earlier pass, or clear it here";
    COLOR_ON_DEPTH_PASS "color-on-depth-pass" Error [InvalidDescription] [X5]
        "A depth-only pass names a colour."
        "absent" "remove the colour, or use a technique that writes it";
    UNDEFINED_BACKING_LOAD "undefined-backing-load" Error [InvalidDescription] [X5]
        "A depth-only pass loads its backing's colour, which no earlier pass stored."
        "Clear or Discard, or Load after a pass that stored the colour" "discard the colour here";
    CAMERA_NOT_ROUTED "camera-not-routed" Error [InvalidDescription] [E1]
        "No pass of a camera writes that camera's target."
        "a pass with this camera that writes its target" "draw to the target, or remove the camera";
    UNDEFINED_OUTPUT "undefined-output" Error [InvalidDescription] [E2]
        "An exported resource or the surface ends the frame undefined."
        "contents that the last pass to touch it stored" "clear or load it, and store it, in the last pass that touches it";
    TOO_MANY_TECHNIQUES "too-many-techniques" Error [Unsupported] [E3]
        "The passes use more than 8 raster and ray techniques."
        "at most 8" "let passes share shaders";
    UNIFORM_COUNTS_DISAGREE "uniform-counts-disagree" Error [InvalidDescription] [U1]
        "There are uniform values and no bindings, or the reverse."
        "both counts zero, or neither" "bind the values, or set their count to 0";
    BINDING_TECHNIQUE_UNUSED "binding-technique-unused" Error [InvalidDescription] [U2]
        "A uniform binding belongs to a technique that no pass uses."
        "a technique that some pass uses" "remove the binding";
    BAD_BINDING_RANGE "bad-binding-range" Error [InvalidDescription] [U2]
        "A uniform binding has no values, or runs past the last one."
        "at least one value, all within the value count" "correct the range, or raise the value count";
    UNSORTED_BINDINGS "unsorted-bindings" Error [InvalidDescription] [U3]
        "Uniform bindings repeat or are out of order."
        "bindings that rise strictly by technique, then slot" "sort the bindings, and renumber their blocks and fields";
    BAD_BLOCK_SIZE "bad-block-size" Error [InvalidDescription] [U4]
        "A uniform block is empty, or ends inside a float."
        "a nonzero multiple of 4" "store the size that the shader compiler reports";
    DUPLICATE_BLOCK "duplicate-block" Error [InvalidDescription] [U5]
        "A binding has two blocks on one target."
        "one block for each binding and target" "remove one of the two";
    BAD_FIELD_SHAPE "bad-field-shape" Error [InvalidDescription] [U6]
        "A uniform field is not a float or a vector of floats on a 4-byte boundary."
        "1 to 4 components at a multiple of 4 bytes" "split a matrix into rows, and store the offset in bytes";
    FIELD_OUTSIDE_BINDING "field-outside-binding" Error [InvalidDescription] [U7]
        "A uniform field takes values that its binding does not have."
        "values within the binding's count" "count value_offset from the binding's first value";
    FIELD_OUTSIDE_BLOCK "field-outside-block" Error [InvalidDescription] [U8]
        "A uniform field has no block on its target, or runs past the block's end."
        "a place inside the binding's block on that target" "add the block, or correct its size or the field's offset";
    INCOMPLETE_UNIFORM_LAYOUT "incomplete-uniform-layout" Error [Unsupported] [U9]
        "On a target that the package carries, a binding has no block, or its fields do not take each value once and in order."
        "a block, and fields that take the binding's values in order" "cook again for this target, or remove the target";
    NEEDS_PERSISTENT_KERNEL "needs-persistent-kernel" Error [Unsupported] [F1 F22]
        "A ray pass uses buffers, programs, work items or written textures, and there is no persistent kernel."
        "a PersistentRayCompute stage" "compile the kernel as PersistentRayCompute";
    NATIVE_RAYS_WITHOUT_KERNEL "native-rays-without-kernel" Error [InvalidDescription] [F3]
        "A ray pass uses the device's ray tracing, and there is no kernel (inferred)."
        "a RayCompute, SceneRayCompute or PersistentRayCompute stage" "add the kernel and the two ray image stages";
    NOT_FOR_DIAGNOSTICS "not-for-diagnostics" Error [Unsupported] [F22]
        "A diagnostics package has work items, a storage texture or shader textures."
        "plain ray passes in a LURP package" "leave this pass out of the diagnostics graph";
    EXPOSURE_NEEDS_DEFERRED "exposure-needs-deferred" Error [Unsupported] [F5]
        "A raster pass is tone-mapped, and the package is not deferred."
        "exposure 0 outside deferred lighting" "set the exposure to 0, or use deferred lighting";
    BAD_DEFERRED_PASSES "bad-deferred-passes" Error [Unsupported] [F7]
        "A deferred package's passes are not one lit pass with an optional prepass."
        "one ColorAndDepth pass that clears and stores colour and stores depth, loading it exactly after a matching DepthOnly pass"
        "reduce the frame to the lit pass and its prepass";
    BAD_FORWARD_PASS "bad-forward-pass" Error [Unsupported] [F8]
        "A package with lighting stages has a pass that they cannot draw."
        "all scene data, and ColorAndDepth or, if clustered, DepthOnly" "change the pass, or remove the lighting stages";
    CLUSTERED_WITHOUT_COLOR_PASS "clustered-without-color-pass" Error [Unsupported] [F9]
        "A clustered package has no pass to light."
        "a ColorAndDepth pass" "add the colour pass";
    MISSING_TECHNIQUE_STAGES "missing-technique-stages" Error [Unsupported] [F10]
        "A pass's technique has no shaders. Ray passes and lit passes need the ColorAndDepth pair too."
        "the technique's vertex and fragment stages" "add the two stages";
    UNIFORMS_WITH_RAYS "uniforms-with-rays" Error [Unsupported] [F11]
        "A ray plan has a uniform binding on ColorAndDepth, whose shaders the ray passes borrow."
        "no ColorAndDepth binding beside a ray pass" "move that material to another raster technique";
    PREPASS_VERTEX_DIFFERS "prepass-vertex-differs" Error [Unsupported] [F12 F13]
        "A colour technique and its depth-only twin have different vertex shaders, so their depths could differ."
        "the same entry name and bytes on every target" "use one vertex shader for both";
    MASKED_DEPTH_NOT_MASKED "masked-depth-not-masked" Error [Unsupported] [F14]
        "The masked depth pass has the same fragment shader as the opaque one, so it has no alpha test."
        "a fragment shader of its own" "give the masked depth pass its alpha test";
    BAD_VISIBILITY_SHADER "bad-visibility-shader" Error [Unsupported] [F15]
        "The pass that draws visibility lacks the two visibility inputs, or has uniforms."
        "an 8-input vertex stage and no uniform binding" "compile that technique as a visibility shader";
    SAMPLING_NEEDS_PERSISTENT_KERNEL "sampling-needs-persistent-kernel" Error [InvalidDescription] [F24]
        "A ray pass samples textures, and there is no persistent kernel."
        "a PersistentRayCompute stage" "compile the kernel as PersistentRayCompute";
    NEEDS_SCENE_KERNEL "needs-scene-kernel" Error [InvalidDescription] [F16 F17 F27]
        "Visibility, the LTC table or the atmosphere is used, and no kernel has the scene interface."
        "a SceneRayCompute, PersistentRayCompute or NativeRayStages stage" "compile the kernel with the scene interface";
    BAD_LIGHT_TRANSFORMER_PLAN "bad-light-transformer-plan" Error [InvalidDescription] [F18]
        "The Light Transformer flag is set on a plan that cannot run the model."
        "a persistent kernel and one ray pass, with buffer0, ComputeBvh and all scene data"
        "shape the plan as expected, or clear the flag";
    DIAGNOSTICS_WITHOUT_RAYS "diagnostics-without-rays" Error [InvalidDescription] [F29]
        "A ray-path diagnostics package has no ray pass."
        "a ray pass in a LURP package" "cook this graph as a runtime package";
    STORAGE_WITH_PERSISTENT_KERNEL "storage-with-persistent-kernel" Error [InvalidDescription] [F19]
        "There are storage records and a persistent kernel, whose buffers take the same slots."
        "one or the other" "turn the storage records into buffer resources";
}
