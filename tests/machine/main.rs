//! Whole-machine tests, which act as a user does: through the library or the command line.

mod disk;
mod dos;
mod life;
mod mos;
mod support;
