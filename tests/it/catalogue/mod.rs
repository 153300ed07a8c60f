//! The catalogue as a whole, and its measurement.

mod examples;
mod layers;
mod measure;
