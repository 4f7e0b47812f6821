//! Why the debugger has stopped the machine.

use super::{Hit, Warning};
use crate::guest::program::Ending;

#[derive(Clone, Debug)]
pub enum Pause {
    /// It has reached its goal.
    Arrived,
    /// Never empty.
    Hits(Vec<Hit>),
    /// The program is over, so there is no point in going on.
    Ended(Ending),
    FatalWarning(Warning),
    /// Going back can go no further.
    Beginning(Beginning),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beginning {
    OfHistory,
    OfProgram,
    /// History holds no call that is still under way.
    NoCall,
}
