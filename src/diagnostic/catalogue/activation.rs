codes! {
    "Activation";
}
