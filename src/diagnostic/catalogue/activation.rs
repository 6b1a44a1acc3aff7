codes! {
    "Activation";

    FALLBACK_TRACES_RAYS "fallback-traces-rays" Error [InvalidDescription] []
        "The raster fallback has a ray pass, so the engine stages neither package."
        "no ray pass in the fallback" "give the ray package first, and a raster package as its fallback";
    NOTHING_TO_FALL_BACK_FROM "nothing-to-fall-back-from" Error [InvalidDescription] []
        "A fallback was given for a package with no ray pass, so the engine stages neither."
        "a ray pass" "plan this package without a fallback";
    MISSING_CAPABILITY "missing-capability" Error [Unsupported] []
        "The plan uses something that the device lacks."
        "a device that has it" "cook the graph without it, or give a raster fallback for a ray package";
    OVER_DEVICE_LIMIT "over-device-limit" Error [] []
        "The plan needs more of something than the device has."
        "no more than the device's limit" "make the view or the plan smaller; if the real device has more, say so in a device file";
    TOO_MANY_STORAGE_ELEMENTS "too-many-storage-elements" Error [CapacityExceeded] []
        "A storage record has an element for each pixel, and that is over 16,777,216."
        "at most 16777216 elements" "trace a smaller image, or give the record a count";
    OVER_BUDGET "over-budget" Error [CapacityExceeded] []
        "The plan does not fit the memory budget, alone or beside the active graph, which lives until the switch (inferred)."
        "no more than the budget" "use a smaller view, or raise the host's budget";
    CAMERA_COUNT_DIFFERS "camera-count-differs" Error [] []
        "The package has another number of cameras than the active one, so it rejects the scene that the host sends."
        "the active package's number of cameras" "keep the cameras, or start the host with this package and a scene for them";
    SAME_IDENTITY_OTHER_UNIFORMS "same-identity-other-uniforms" Warning [] []
        "Two packages share an interface identity but not their uniform tables. The engine swaps them, and the host's values may land in the wrong place."
        "equal uniform tables" "cook both with one cooker, and do not edit uniform tables in a cooked package";
    ACTIVE_CANNOT_RUN "active-cannot-run" Warning [] []
        "The package given as the active one would not itself activate on this host and device. It is counted as given, except in the table of devices."
        "the package that is running" "plan that package on its own to see why";
    INTERFACE_CHANGE "interface-change" Note [] []
        "Why the interface identity is not the host's, as far as the packages show it."
        "" "";
    RASTER_FALLBACK "raster-fallback" Note [] []
        "The engine stages the raster fallback in place of the ray package."
        "" "";
    INTERFACE_NOT_CHECKED "interface-not-checked" Note [] []
        "Neither a host nor an active package was given, so a restart may still be needed."
        "" "give the host's header or identity, or the active package";
    LIMITS_NOT_CHECKED "limits-not-checked" Note [] []
        "The plan needs amounts that no standard guarantees for this device."
        "" "state the real device's limits in a device file";
}
