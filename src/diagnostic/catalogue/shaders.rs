codes! {
    "Shaders";

    SHADER_NOT_TEXT "shader-not-text" Error [] []
        "A WGSL, Metal or GLSL ES artifact is not UTF-8 text."
        "UTF-8 text" "save the shader as UTF-8, and cook again";
    SHADER_BYTE_ORDER_MARK "shader-byte-order-mark" Warning [] []
        "A WGSL or GLSL ES artifact starts with a byte order mark, which neither language allows. It compiles only if the mark is dropped on the way."
        "UTF-8 without a byte order mark" "save the shader without the mark, and cook again";
    TRUNCATED_SHADER "truncated-shader" Error [] []
        "An artifact ends inside an instruction, a function, a declaration or a comment."
        "a whole shader" "compile the shader again, and cook once its file is complete";
    MALFORMED_SPIRV "malformed-spirv" Error [] []
        "A SPIR-V module has an impossible header or instruction."
        "a well-formed module" "compile the shader again";
    MALFORMED_DXIL "malformed-dxil" Error [] []
        "A Dxil artifact is not a DXBC container, or not of the size that it states."
        "a whole DXBC container" "compile the shader again";
    ENTRY_NOT_FOUND "entry-not-found" Error [] []
        "The artifact has no entry point of the recorded name."
        "an entry point of that name" "record the name that the compiler gave the entry point";
    WRONG_SHADER_STAGE "wrong-shader-stage" Error [] []
        "The recorded entry is not the kind of shader that its role needs."
        "a vertex, fragment or compute shader, as the role says" "store the shader that was compiled for this role";
    WORKGROUP_MISMATCH "workgroup-mismatch" Error [] []
        "A kernel's workgroup size is not the recorded one, so the engine dispatches the wrong number of groups."
        "the recorded workgroup" "record the kernel's size; below version 21 a kernel must be 64x1x1";
    UNREQUESTED_RAY_QUERY "unrequested-ray-query" Error [] []
        "A SPIR-V kernel has ray queries, and none of its passes asks for them. It is a warning if no query is made, or if another kernel's passes ask."
        "NativeQuery traversal on a pass that runs the kernel" "set the passes' traversal to NativeQuery, or compile the kernel for theirs";
    VERTEX_INPUT_MISMATCH "vertex-input-mismatch" Error [] []
        "A SPIR-V vertex shader reads an input that the record lacks, or as another type. Another number of floats is a warning."
        "the recorded inputs" "declare the inputs that the engine supplies for this role";
    UNBOUND_UNIFORM "unbound-uniform" Error [] []
        "A SPIR-V raster shader reads a uniform block that no binding gives to its stage. It is a warning where the engine may bind the slot itself."
        "a binding for the technique, slot and stage" "add the binding, or move the block to a slot that has one";
    UNIFORM_BLOCK_TOO_SMALL "uniform-block-too-small" Error [] []
        "A SPIR-V shader reads past the recorded size of a uniform block. It is a warning if another target's block makes the bound range long enough, or if the part that lies past it may go unread."
        "a block that holds every member that is read" "cook again, so that the layout comes from this shader";
    UNIFORM_FIELD_MISMATCH "uniform-field-mismatch" Error [] []
        "A SPIR-V shader reads a block member where no field puts a value. A field of another shape in that place is a warning."
        "a field of the same offset and size" "cook again, so that the layout comes from this shader";
    BAD_GLSL_VERSION "bad-glsl-version" Error [] []
        "A GlslEs artifact does not start with the version line of WebGL2."
        "#version 300 es, on the first line" "compile the shader to GLSL ES 3.00, and put nothing before that line";
    GLSL_NAME_NOT_FOUND "glsl-name-not-found" Error [Failed] [L8]
        "A GlslEs record names a uniform block or a texture that its shader does not declare."
        "a name that the shader declares" "record the name that the compiler gave it";
    GLSL_NAME_NOT_RECORDED "glsl-name-not-recorded" Warning [Failed] [L8]
        "A GlslEs shader uses a uniform block or a texture that no record names. Linking fails unless the driver optimizes it away."
        "a recorded name for each block and texture in use" "cook again, or add the name to the stage";
    SHADER_DOES_NOT_COMPILE "shader-does-not-compile" Error [] []
        "naga, spirv-val or glslangValidator refuses the artifact."
        "a shader that compiles" "repair the shader, and cook again";
    SHADER_NOT_CHECKED "shader-not-checked" Note [] []
        "Something about a shader could not be decided: it depends on macros or overridable constants, or this build cannot look inside artifacts."
        "a shader that can be checked" "try the package on a device";
    SHADER_NOT_COMPILED "shader-not-compiled" Note [] []
        "At the compile level, a compiler is missing, too old, crashed, ran out of time or lacks a feature. The shader is neither valid nor invalid."
        "a compiler's verdict" "WGSL needs no tool, SPIR-V needs spirv-val 2025.1 or later, and GLSL ES needs glslangValidator; try the rest on a device";
}
