//! Rules on length, shape and claims.
