//! The Z80.
