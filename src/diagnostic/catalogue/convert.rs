codes! {
    "Conversion";
}
