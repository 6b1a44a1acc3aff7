codes! {
    "File name, sidecar and host";

    WRONG_EXTENSION "wrong-extension" Error [UnsupportedVersion] []
        "The magic does not belong to the file's extension. The engine's loader for that extension refuses it."
        "LURG in .lurgrt, LURP in .lurgrd and LURC in .lurgcp"
        "rename the file, or cook the kind of package that the name promises";
    UNREADABLE_FILE "unreadable-file" Error [] []
        "The file or folder could not be read, so nothing is known about it."
        "a file that can be read"
        "check the path and its permissions";
    FOREIGN_INTERFACE "foreign-interface" Error [Unsupported] []
        "The package's interface identity is not the one that the host was compiled with."
        "the host's interface identity"
        "build the host with this package's header, then restart it";
    NOT_A_RUNTIME_PACKAGE "not-a-runtime-package" Error [InvalidDescription] []
        "A host activates only runtime packages, never diagnostics or capture ones."
        "LURG"
        "use the runtime package of the same graph";
    SIDECAR_UNREADABLE "sidecar-unreadable" Warning [] []
        "The sidecar could not be read, so it was not compared with the package."
        "the JSON that the cooker writes"
        "cook again, or delete the sidecar";
    SIDECAR_CHECKSUM "sidecar-checksum" Warning [] []
        "The package's SHA-256 is not the one in its sidecar. Either is stale, or the package was damaged."
        "the sidecar's runtime_sha256"
        "cook again, or copy the package and its sidecar together";
    SIDECAR_GENERATION "sidecar-generation" Warning [] []
        "The sidecar comes from another build than the package."
        "the package's generation identity"
        "cook again, or copy the package and its sidecar together";
    SIDECAR_RESOURCES "sidecar-resources" Warning [] []
        "The sidecar's resources are not the package's, so the editor ignores it."
        "the package's resources, each with its own name"
        "cook again, or copy the package and its sidecar together";
}
