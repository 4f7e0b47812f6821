//! The debugger: symbols, breakpoints, checks and measurements, and the machine's past.
//!
//! [`Debugger`] runs a session forwards as its observer, and `travel` takes it backwards by
//! replaying a [`History`]. Everything else either feeds those two or puts the machine into words.

mod address;
pub mod backtrace;
mod breakpoints;
mod call_stack;
mod calls;
mod coverage;
mod debugger;
mod expression;
mod goal;
mod history;
pub mod listing;
mod place;
mod profile;
mod program;
mod scope;
mod search;
mod symbols;
mod trace;
mod travel;
mod trigger;
pub mod views;
mod warnings;

pub use address::{ADDRESSES, Address, Space, Span};
pub use breakpoints::{Breakpoint, Breakpoints, Filter, Hit, Id, Message};
pub use calls::Service;
pub use coverage::Coverage;
pub use debugger::{Debugger, Pause};
pub use expression::{Expression, ExpressionError, FLAGS, number};
pub use goal::{Goal, Stride};
pub use history::{History, Timeline};
pub use place::Place;
pub use profile::Profile;
pub use scope::Scope;
pub use search::Abandoned;
pub use symbols::{BuiltIn, SourceLine, SymbolFile, Symbols};
pub use trace::Traces;
pub use travel::Back;
pub use trigger::{Direction, Event, Trigger};
pub use warnings::{Kind as WarningKind, Warnings};
