use lurgrt::Target::Metal;
use lurgrt::format::Role;

use crate::edit::{Edit, assert_verdicts};
use crate::support;

fn fragment() -> Edit {
    Edit::fragment(Metal).entry("fs")
}

#[test]
fn the_entry_is_found_however_it_is_spelt() {
    let texts = [
        "[[fragment]] float4 fs() {}",
        "\u{feff}fragment float4 fs () {}\0",
        "[[ fragment , early_fragment_tests ]]\r\n#line 3 \"vertex.slang\"\r\nOut\r\nfs\r\n(In a [[stage_in]])\r\n{}",
        "[[early_fragment_tests]] fragment vec<float, 4> fs() {}",
        "float4 fs [[fragment]] () {}",
        "fragment float4 fs\n#line 3\n() {}",
        "fragment float4 fs() {}\n_Pragma(\"clang diagnostic pop\")",
        "constant char open = '{'; fragment float4 fs() {}",
        "#if A\nfragment float4 fs() {\n#else\nfragment half4 fs() {\n#endif\n}",
        "fragment float4 fs(); float4 fs() {}",
        "fragment float4 fs \\\n() {}",
        "#define BEGIN {\nfragment float4 fs() {} void f() BEGIN } void g() BEGIN }",
        "#if 0\n#if A\n#else\n#endif\nvertex float4 fs() {\n#else\nfragment float4 fs() {}\n#endif",
        "#if 0\n#endif\n#if 0 || A\nfragment float4 fs() {}\n#endif",
        "float fs(float a) { return a; } fragment float4 fs() { return fs(1); }",
        "#if A\nvertex float4 fs() {}\n#else\nfragment float4 fs() {}\n#endif",
        "#line 1 \"a/*b.slang\"\nfragment float4 fs() {}",
        "#line 1 \"http://a\\\"/*\"\nfragment float4 fs() {}",
        "constant char q = '\"'; fragment float4 fs() {}",
        "/* /* does not nest */ fragment float4 fs() {}\n#line 9",
    ];
    assert_verdicts(&fragment(), "", &texts);
}

#[test]
fn near_misses_are_no_entry() {
    let texts = [
        "// fragment float4 fs() {}",
        "// continued \\\r\nfragment float4 fs() {}",
        "/* fragment float4 fs() {} */",
        "#line 1 \"fragment float4 fs() {}\"\nfragment float4 other() {}",
        "fragment float4 fs_0() {}",
        "fragment float4 other(float fs) { return fs; }",
        "fragment float4 fs();",
        "fragment float4 other(constant A& a [[fs(1)]]) {}",
        "#if 0 // old\r\n#ifdef A\r\n#endif\r\nfragment float4 fs() {}\r\n#endif\r\n",
        "#define PI 3\nfragment float4 other() {}",
    ];
    assert_verdicts(&fragment(), "error[entry-not-found]", &texts);
}

#[test]
fn the_stage_is_that_of_the_named_function() {
    let texts = [
        "[[vertex]] float4 fs() {}",
        "kernel void fs(uint fragment_count) {}",
        "float4 fs() {} fragment float4 other() { return fs(); }",
        "fragment float4 other() {}\n#line 1 \"fragment.slang\"\nfloat4 fs() {}",
        "fragment_out fs() {}",
        "@fragment\nfn fs() -> @location(0) vec4f {}",
    ];
    assert_verdicts(&fragment(), "error[wrong-shader-stage]", &texts);
}

#[test]
fn a_cut_after_a_statement_or_an_inner_block_is_an_error() {
    let long = format!("fragment float4 fs() {{ {}", "if (a) { b(); } ".repeat(40));
    let texts = [
        "fragment float4 fs() { float a = 1;",
        &long,
        "#define PI 3.14f\nfragment float4 fs() { float a = PI",
        "#if A\nvoid f() {}\n#else\n#endif\nfragment float4 fs() { float a = 1;",
        "#if A\n#endif\nfragment float4 fs() {} float",
        "#ifndef GUARD\n#define GUARD\nfragment float4 fs() { float a = 1;",
    ];
    assert_verdicts(&fragment(), "error[truncated-shader]", &texts);
}

#[test]
fn what_macros_may_hide_is_not_guessed() {
    let texts = [
        "#define NAME fs\nfragment float4 NAME() {}",
        "#define STAGE \\\n [[fragment]]\nSTAGE float4 fs() {}",
        "#define ENTRY(name) fragment float4 name() {}\nENTRY(fs)",
        "# define JOIN(a, b) a##b\nfragment float4 JOIN(f, s)() {}",
        "template [[host_name(\"fs\")]] fragment float4 shade<float>();",
    ];
    assert_verdicts(&fragment(), "note[shader-not-checked]", &texts);
}

#[test]
fn a_ray_library_is_checked_for_its_encoding_only() {
    let mut packages = support::conformance_packages().into_values();
    let package = packages.find_map(|bytes| {
        let package = lurgrt::Package::parse(&bytes).unwrap().into_owned();
        package.coverage().has(Role::NATIVE_RAY_STAGES).then_some(package)
    });
    let library = Edit::new(package.unwrap(), Role::NATIVE_RAY_STAGES, Metal);
    assert_eq!(library.clone().artifact("any text /*").verdict(), "");
    assert_eq!(library.artifact(b"\xff").verdict(), "error[shader-not-text]");
}
