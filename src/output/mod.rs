//! Reports, and the formats that they print in.
