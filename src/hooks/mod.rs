//! Git hooks: installing them and serving them.
