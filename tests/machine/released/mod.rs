//! What releases have promised. The expected values here come from the released binary, so never
//! make one anew: a failure means that a user's program or file would break.

mod api;
mod states;
mod timing;
