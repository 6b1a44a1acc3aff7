codes! {
    "Shaders";
}
