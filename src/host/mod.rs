//! A machine on a real computer.
