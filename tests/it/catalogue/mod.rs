//! The catalogue as a whole, and its measurement.
