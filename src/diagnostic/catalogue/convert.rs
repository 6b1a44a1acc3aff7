codes! {
    "Conversion";

    NEEDS_NEWER_VERSION "needs-newer-version" Error [] []
        "The package uses something that the target version cannot hold. No flag drops it, as the picture would change."
        "a value that the target version stores or implies" "convert to a later version, or cook again without it";
    WOULD_DROP_VALUE "would-drop-value" Error [] []
        "The target version has no place for a value that leaves the picture alone: a pass name, the recipe keys, a warm-up count or the sign of a zero exposure."
        "the value that the target version implies" "pass --allow-loss to drop it";
    SHADER_CONTRACT_DIFFERS "shader-contract-differs" Error [] []
        "Between the two versions, the engine changed what it hands to the package's shaders. A relabelled file could load and draw wrongly."
        "a target version with the same shader contract" "cook again with an engine of the target version";
    NEEDS_OTHER_SHADERS "needs-other-shaders" Error [] []
        "The target version needs a shader that the package does not have, and only the cooker can make it."
        "the stages of the target version" "cook again with an engine of the target version";
    VERSION_NEEDS_FEATURE "version-needs-feature" Error [] []
        "Versions 45 and 47 are only for packages that use the feature that each one brought."
        "a package that uses the feature" "convert to one of the versions that the package can reach";
    RESULT_TOO_LARGE "result-too-large" Error [] []
        "The fields that the target version adds would take the file over the engine's 16 MiB."
        "at most 16777216 bytes" "convert to an earlier version, or cook again with smaller shaders";
    VALUE_DROPPED "value-dropped" Warning [] []
        "As --allow-loss permits, a value that leaves the picture alone was dropped."
        "a version that stores it" "keep the original: converting back does not restore the value";
    CONTRACT_CROSSED "contract-crossed" Warning [] []
        "As --allow-abi-change permits, the shaders now stand under another contract. Whether they suit it was not checked."
        "shaders written for the new contract" "compare the picture with the original's before you ship it";
    PLAN_STILL_REFUSED "plan-still-refused" Warning [] []
        "The package breaks a plan rule. It converts, and the engine refuses the result for the same reason."
        "a plan that the engine admits" "run `lurgrt validate` to see every fault";
    STILL_RETIRED "still-retired" Warning [UnsupportedVersion] []
        "The result holds retired content, as the original did. Only older engines load it."
        "content that today's engine loads" "cook again";
    SIDECAR_NOT_REFRESHED "sidecar-not-refreshed" Warning [] []
        "A sidecar was left as it was, because it cannot be read or was not written for the original package."
        "a sidecar that matches the original" "cook again to get a sidecar that matches";
}
