//! The host's pointer as the Einstein's mouse, which tells only of a direction, a step a read.

use crate::clock::TStates;
use crate::machine::Input;
use crate::session::Session;

/// Measured: Mouse Art, at its usual speed, moves a pixel for this many steps.
const STEPS_PER_PIXEL: i16 = 13;
/// A program that reads the mouse seldom, or not yet, would otherwise see it glide on for minutes.
const GLIDE: TStates = TStates::from_millis(400);

/// When the pointer last moved, until the mouse has been stopped.
#[derive(Default)]
pub struct Mouse {
    moved_at: Option<TStates>,
}

impl Mouse {
    /// The pointer has moved by that many of the machine's pixels.
    pub fn move_by(&mut self, session: &mut Session, right: i16, down: i16) {
        let [right, down] = [right, down].map(|pixels| pixels.saturating_mul(STEPS_PER_PIXEL));
        session.apply(Input::MoveMouse { right, down });
        self.moved_at = Some(session.now());
    }

    /// Takes back the steps that the guest has not read, once the pointer has been still a while.
    pub fn settle(&mut self, session: &mut Session) {
        if self
            .moved_at
            .take_if(|at| session.now() >= *at + GLIDE)
            .is_some()
            && let Some(stop) = session.machine().mouse_stop()
        {
            session.apply(stop);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::Options;

    #[test]
    fn steps_that_nobody_reads_are_taken_back() {
        let mut session = Options::default()
            .open(&mut Default::default())
            .unwrap()
            .session;
        let mut mouse = Mouse::default();
        mouse.move_by(&mut session, 2, -1);
        let unread = Input::MoveMouse {
            right: -26,
            down: 13,
        };
        for (time, stop) in [(GLIDE - TStates(100), Some(unread)), (GLIDE, None)] {
            session.run(time, None);
            mouse.settle(&mut session);
            assert_eq!(session.machine().mouse_stop(), stop);
        }
    }
}
