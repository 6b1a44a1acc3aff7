use lurgrt::Target::GlslEs;
use lurgrt::format::{Role, Technique};
use lurgrt::package::{BlockName, SamplerSlot, TextureName};

use crate::edit::Edit;
use crate::support;

const VERSION: &str = "#version 300 es\n";
const BLOCK: &str = "uniform Surface_std140";

#[track_caller]
fn assert_replacements(edit: &Edit, old: &str, expected: &str, replacements: &[&str]) {
    for new in replacements {
        assert_eq!(edit.clone().replace(old, new).verdict(), expected, "{new}");
    }
}

/// A lighting stage whose record names the texture `sky` and nothing else.
fn with_texture() -> Edit {
    let edit = Edit::new(support::base("deferred-glsl-v32"), Role::LIGHTING_FRAGMENT, GlslEs).stage(|stage| {
        stage.block_names.clear();
        stage.textures = vec![TextureName { slot: 1, sampler: SamplerSlot::new(2), name: "sky".into() }];
    });
    edit.artifact("#version 300 es\nTEXTURES\nvoid main() { texture(fog, vec2(0)); }")
}

#[test]
fn the_version_line_is_300_es_and_comes_first() {
    let edit = Edit::fragment(GlslEs);
    assert_replacements(&edit, VERSION, "", &["#version 300 es\r\n", " # version\t300  es // WebGL2\n"]);
    let others = [
        "",
        "#version 310 es\n",
        "#version 300\n",
        "#version 3000 es\n",
        "#version 300 es;\n",
        "#version 450\n",
        "\n#version 300 es\n",
        "// #version 300 es\n",
        "/*\n*/#version 300 es\n",
    ];
    assert_replacements(&edit, VERSION, "error[bad-glsl-version]", &others);
    assert_replacements(&edit, VERSION, "warning[shader-byte-order-mark]", &["\u{feff}#version 300 es\n"]);
}

#[test]
fn the_entry_is_main() {
    let edit = Edit::fragment(GlslEs);
    assert_replacements(&edit, "void main()", "", &["void main(); void\nmain ( void )"]);
    let others = ["void main2()", "/* void main() */ void other()", "void main(); void other()"];
    assert_replacements(&edit, "void main()", "error[entry-not-found]", &others);
    assert_replacements(&edit, "void main()", "note[shader-not-checked]", &["#define E main\nvoid E()"]);
    assert_eq!(edit.entry("opaqueFragment").verdict(), "error[entry-not-found]");
}

#[test]
fn built_ins_give_the_stage_away() {
    let (edit, main) = (Edit::fragment(GlslEs), "void main()");
    assert_replacements(&edit, main, "", &["float my_gl_Position; // gl_Position\nvoid main()"]);
    assert_replacements(&edit, main, "error[wrong-shader-stage]", &["int f() { return gl_VertexID; } void main()"]);
    let conditional = "#ifdef VERTEX\nvoid f() { gl_Position = vec4(0); }\n#endif\nvoid main()";
    assert_replacements(&edit, main, "note[shader-not-checked]", &[conditional]);
    let idle = Edit::vertex(GlslEs).artifact("#version 300 es\nuniform Wind_std140 { float a; };\nvoid main() {}");
    assert_eq!(idle.verdict(), "warning[wrong-shader-stage]");
}

#[test]
fn recorded_blocks_must_be_declared() {
    let edit = Edit::fragment(GlslEs);
    assert_replacements(
        &edit,
        BLOCK,
        "",
        &[
            "uniform\n/* a */ Surface_std140",
            "uniform Unused { float a; } b; uniform Surface_std140",
            "uniform Surface_std140\n#line 4",
            "uniform Surface_std140 \\",
            "\n#ifdef GL_ES\nuniform Surface_std140\n#else\nuniform Surface_std140\n#endif",
        ],
    );
    let others = ["uniform Surface_std1400", "uniform /* Surface_std140 */ Other", "struct Surface_std140"];
    assert_replacements(&edit, BLOCK, "error[glsl-name-not-found]", &others);
    assert_replacements(&edit, BLOCK, "note[shader-not-checked]", &["uniform\n#define B Surface_std140\nB"]);
}

#[test]
fn recorded_textures_must_be_declared() {
    let declared = ["uniform highp sampler2D sky;", "uniform usampler2DArray a, sky[2];", "uniform samplerCube\nsky ;"];
    assert_replacements(&with_texture(), "TEXTURES", "", &declared);
    let others = [
        "",
        "uniform float sky;",
        "uniform sampler2D skyline;",
        "// uniform sampler2D sky;",
        "uniform sky { float a; };",
    ];
    assert_replacements(&with_texture(), "TEXTURES", "error[glsl-name-not-found]", &others);
}

#[test]
fn what_the_shader_uses_should_be_recorded() {
    let used = ["uniform sampler2D sky, fog;", "uniform sampler2D sky; uniform Weather { float a; } fog;"];
    assert_replacements(&with_texture(), "TEXTURES", "warning[glsl-name-not-recorded]", &used);
}

#[test]
fn a_name_that_only_another_program_records_does_not_count() {
    let edit =
        Edit::fragment(GlslEs).replace("void main()", "uniform Wind { float a; } w; void f() { w.a; } void main()");
    let recorded_by = |technique: Technique| {
        let edit = edit.clone().package(|package| {
            let vertex = technique.roles().unwrap()[0];
            let stage = package.stages.iter_mut().find(|stage| stage.role == vertex && stage.target == GlslEs).unwrap();
            stage.block_names.push(BlockName { slot: 6, name: "Wind".into() });
        });
        edit.verdict().contains("glsl-name-not-recorded")
    };
    assert!(!recorded_by(Technique::COLOR_AND_DEPTH));
    assert!(recorded_by(Technique::MASKED_COLOR_AND_DEPTH));
}

#[test]
fn a_directive_does_not_hide_a_cut() {
    let edit = Edit::fragment(GlslEs).replace(VERSION, "#version 300 es\n#ifdef GL_ES\n#define PI 3.14\n#endif\n");
    let text = edit.current_artifact();
    assert_eq!(edit.verdict(), "");
    assert_eq!(edit.artifact(&text[..text.len() - 30]).verdict(), "error[truncated-shader]");
}
