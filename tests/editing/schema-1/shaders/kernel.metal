[[kernel]] void trace() {}
