//! The board.

mod tk02;
