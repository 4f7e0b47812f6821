//! The cards of the expansion bus, the Tatung Pipe.

mod tk02;

pub use tk02::Tk02;

/// A card for the expansion bus, the Tatung Pipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Card {
    /// The 80-column card
    Tk02,
    /// The same, with its link set to start in 80 columns
    #[value(name = "tk02-80")]
    Tk02In80Columns,
    /// An 8255 that scans the keyboard, at ports 50h-53h
    #[value(name = "8255")]
    I8255,
}
