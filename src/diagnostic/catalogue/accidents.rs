codes! {
    "Accidents";

    EMPTY_FILE "empty-file" Error [Malformed] []
        "The file has no bytes. A build or a copy was probably interrupted."
        "a package of at least 104 bytes"
        "cook or copy the package again";
    LFS_POINTER "lfs-pointer" Error [] []
        "The file is the short text that Git LFS leaves in place of content that it has not fetched."
        "the package itself"
        "run `git lfs pull`, or turn on LFS in the CI checkout";
    JSON_SOURCE "json-source" Error [] []
        "The file is JSON, such as a graph's source or a sidecar, and no cooked package."
        "a cooked package"
        "cook the graph and pass its output, usually out/render-graph/<graph>.lurgrt";
    LINE_ENDS_CHANGED "line-ends-changed" Error [] []
        "A text-mode copy rewrote the line ends. The file decodes once that is undone."
        "the bytes as they were cooked"
        "copy the package again in binary mode, and mark packages `binary` in .gitattributes";
    SIDE_BRANCH_LAYOUT "side-branch-layout" Error [] []
        "The file fits the layout of an engine branch that reused this version number for something else."
        "the published layout of this version"
        "cook again with a published engine";
}
