// A marked file.
