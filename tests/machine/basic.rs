//! The free BASIC, as programs and users meet it.
//!
//! What the tests expect is what Xtal BASIC 4.2 does, and the ignored ones check that it still is.

mod arithmetic;
mod direct_mode;
mod files;
mod heap;
mod programs;
mod setup;
mod speed;
mod system;
