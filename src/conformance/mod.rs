//! The CPU held against other people's suites and tools. These tests read files and start
//! programs, which nothing in `cpu` does.

mod pasmo;
mod single_step;
mod zexdoc;
