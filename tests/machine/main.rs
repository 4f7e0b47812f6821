//! Whole-machine tests, which act as a user does: through the library or the command line.

mod disk;
mod mos;
mod dos;
mod life;
mod support;
