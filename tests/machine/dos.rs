//! The free DOS, as programs and users meet it.

mod bench;
mod calls;
mod changes;
mod commands;
mod disks;
mod real_software;
mod restarts;
