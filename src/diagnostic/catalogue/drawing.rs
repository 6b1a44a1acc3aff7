codes! {
    "Admitted, but will not draw";

    TARGET_NOT_RUNNABLE "target-not-runnable" Error [InvalidDescription] [L1]
        "A target that was asked for lacks a shader that the engine compiles; or none was asked for, and every target does."
        "every compiled role on the target" "cook for this target";
    INCOMPLETE_TARGET "incomplete-target" Warning [InvalidDescription] [L1]
        "The package has shaders for a target, but not all that the engine compiles. Another target is complete."
        "every compiled role on the target" "cook every shader for this target, or leave it out";
    UNUSABLE_ENTRY_NAME "unusable-entry-name" Error [InvalidDescription] [L2]
        "An entry name decodes, but has a character that shader creation refuses."
        "ASCII letters, digits and underscores" "rename the entry point";
    NOT_SPIRV "not-spirv" Error [InvalidDescription] [L3]
        "A Spirv artifact has no SPIR-V header."
        "at least 5 words, starting with 0x07230203" "compile the shader again, to little-endian SPIR-V";
    RAY_PLAN_WITHOUT_KERNEL "ray-plan-without-kernel" Warning [InvalidDescription] [L4]
        "There are ray passes and no kernel to run (inferred)."
        "a RayCompute, SceneRayCompute or PersistentRayCompute stage" "add the kernel and the two ray image stages";
    NATIVE_WORKGROUP_DIFFERS "native-workgroup-differs" Warning [InvalidDescription] [L5]
        "The native ray stages' workgroup, stored or implied, is not the kernel's (inferred)."
        "the kernel's workgroup" "use one workgroup for both; below version 42 that must be 64x1x1";
    TEXTURE_WITHOUT_SAMPLER "texture-without-sampler" Warning [InvalidDescription] [L6]
        "A GLSL texture has no sampler, although another stage samples the same name. Only depth and stencil textures may lack one (inferred)."
        "a sampler slot" "pair the texture with its sampler";
    SAMPLER_SLOT_TAKEN "sampler-slot-taken" Warning [InvalidDescription] [L7]
        "A GLSL texture's sampler slot holds a uniform block in the same stage, so it is no sampler binding."
        "the slot of a sampler" "store the slot that the shader binds the sampler to";
    MISSING_BLOCK_NAME "missing-block-name" Error [Failed] [L8]
        "WebGL2 binds uniforms by block name, and a technique's GLSL stages have none for one of its slots."
        "a block name for each uniform slot" "cook again for GlslEs, or add the block's name to the stage";
    REPEATED_COVERAGE "repeated-coverage" Warning [Unsupported] [T1]
        "Several passes draw the same items for one camera, and one does not allow that. The engine refuses the first scene with such an item."
        "allows_repeated_coverage on each of those raster passes" "set the flag on a prepass and on its colour pass";
    UPSCALE_WITH_LIGHTING "upscale-with-lighting" Error [Unsupported] [T2]
        "A package with lighting stages has an image pass."
        "no image pass in a forward, clustered or deferred package" "light the scene at full size";
    RAY_IMAGE_TOO_LARGE "ray-image-too-large" Error [Unsupported] [T3]
        "A ray pass's colour has over 16,777,216 pixels."
        "at most 16777216 pixels" "trace a smaller image and upscale it";
    DEFERRED_TO_SURFACE "deferred-to-surface" Warning [InvalidHandle] [T4]
        "A deferred pass draws straight to the surface (inferred)."
        "an off-screen colour" "draw to an exported colour, and let the host present it";
    SURFACE_SIZE "surface-size" Warning [NotReady] [T5]
        "The surface does not follow the view at scale 1. No frame is drawn while its size differs from the window's."
        "scale 1/1" "make the surface follow the view at scale 1/1, which needs version 4";
    DEPTH_ON_BUFFER "depth-on-buffer" Error [] []
        "A depth is backed by a buffer. Admission lets that through, but there is no texture to draw to."
        "a colour, or the depth itself" "back the depth with its colour";
}
