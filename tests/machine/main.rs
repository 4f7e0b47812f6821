//! Whole-machine tests, which act as a user does: through the library or the command line.

mod board;
mod disk;
mod dos;
mod life;
mod exec;
mod mos;
mod runner;
mod screen;
mod scripts;
mod states;
mod support;
mod typing;
