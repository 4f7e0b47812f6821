//! Typing text through the key matrix, one stroke at a time.

pub mod idle;
mod layout;

use std::collections::VecDeque;

use super::mos::ScratchPad;
use crate::clock::TStates;
use crate::machine::{Input, Key, Machine};
use idle::Sample;
pub use layout::{Chord, KeyError};

/// Modifiers go down this long before their key, so that no scan sees the key alone.
const MODIFIER_LEAD: TStates = TStates::from_millis(5);

/// How typing is timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Like a quick typist, whatever the guest is doing.
    Steady,
    /// Each key waits until the guest is idle at its keyboard, as MOS has no type-ahead.
    Patient,
}

impl Pace {
    /// How long a key is down, and then up.
    fn hold_and_gap(self) -> (TStates, TStates) {
        match self {
            Self::Steady => (TStates::from_millis(60), TStates::from_millis(54)),
            Self::Patient => (TStates::from_millis(30), TStates::from_millis(5)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Case {
    Upper,
    Lower,
}

/// One thing to type.
#[derive(Clone, Debug)]
pub struct Stroke {
    chord: Chord,
    /// For a letter, the case that it must come out in.
    case: Option<Case>,
}

impl Stroke {
    /// The strokes for `text`, in which CR LF is one ENTER.
    pub fn for_text(text: &str) -> Result<Vec<Self>, KeyError> {
        let stroke = |character: char| {
            let case = match character {
                'A'..='Z' => Some(Case::Upper),
                'a'..='z' => Some(Case::Lower),
                _ => None,
            };
            Ok(Self {
                chord: Chord::for_character(character)?,
                case,
            })
        };
        text.replace("\r\n", "\n").chars().map(stroke).collect()
    }
}

/// Text without the characters that editors put in place of the ones that were typed.
pub fn plain(text: &str) -> String {
    text.replace(['\t', '\u{A0}'], " ")
        .replace(['“', '”'], "\"")
        .replace(['‘', '’'], "'")
}

impl From<Chord> for Stroke {
    fn from(chord: Chord) -> Self {
        Self { chord, case: None }
    }
}

/// Turns queued strokes into key changes as emulated time passes.
#[derive(Default)]
pub struct Typist {
    strokes: VecDeque<(Stroke, Pace)>,
    /// The rest of the stroke under way: when each key goes down or up.
    changes: VecDeque<(TStates, Key, bool)>,
    /// When that stroke, or the window in which the guest is being watched, ends.
    busy_until: TStates,
    sample: Option<Sample>,
    /// ALPHA LOCK has been pressed to get lower case, at this pace, and is to be put back.
    alpha_borrowed: Option<Pace>,
}

impl Typist {
    pub fn queue(&mut self, strokes: impl IntoIterator<Item = Stroke>, pace: Pace) {
        self.strokes
            .extend(strokes.into_iter().map(|stroke| (stroke, pace)));
    }

    /// How many strokes have yet to begin.
    pub fn waiting(&self) -> usize {
        self.strokes.len()
    }

    /// Whether the next stroke is one that waits for the guest.
    pub fn is_patient(&self) -> bool {
        matches!(self.strokes.front(), Some((_, Pace::Patient)))
    }

    /// When [`Typist::poll`] next has something to do; `None` once all is typed.
    pub fn due(&self, now: TStates) -> Option<TStates> {
        let more = !self.strokes.is_empty() || self.alpha_borrowed.is_some();
        let next_change = self.changes.front().map(|&(at, ..)| at);
        next_change.or((more || now < self.busy_until).then_some(self.busy_until))
    }

    /// Forgets what has not begun. Gives the inputs that let go of the stroke under way.
    pub fn cancel(&mut self) -> Vec<Input> {
        let releases = std::mem::take(self)
            .changes
            .into_iter()
            .filter(|&(.., down)| !down);
        releases
            .map(|(_, key, down)| Input::Key { key, down })
            .collect()
    }

    /// The next key change that is due, if any.
    pub fn poll(&mut self, machine: &Machine, keyboard_reads: u64) -> Option<Input> {
        if self.changes.is_empty() && machine.now() >= self.busy_until {
            self.begin_stroke(machine, keyboard_reads);
        }
        self.changes
            .front()
            .filter(|&&(at, ..)| at <= machine.now())?;
        self.changes
            .pop_front()
            .map(|(_, key, down)| Input::Key { key, down })
    }

    fn begin_stroke(&mut self, machine: &Machine, keyboard_reads: u64) {
        let Some(pace) = self
            .strokes
            .front()
            .map(|&(_, pace)| pace)
            .or(self.alpha_borrowed)
        else {
            return;
        };
        let idle = |sample: Sample| sample.idle_since(machine, keyboard_reads);
        if pace == Pace::Patient && !self.sample.take().is_some_and(idle) {
            self.sample = Some(Sample::of(machine, keyboard_reads));
            self.busy_until = machine.now() + idle::WINDOW;
        } else if let Some(chord) = self.next_chord(machine, pace) {
            self.schedule(machine, chord, pace);
        }
    }

    /// The next stroke's keys, or ALPHA LOCK where that must come first. A guest that has done away
    /// with MOS just gets the letters' keys.
    fn next_chord(&mut self, machine: &Machine, pace: Pace) -> Option<Chord> {
        let alpha_lock = ScratchPad::of(machine.memory()).map(ScratchPad::alpha_lock);
        let next = self.strokes.front().map(|(stroke, _)| stroke);
        let wants_lower = next.is_some_and(|stroke| stroke.case == Some(Case::Lower));
        // After ENTER the guest may be too busy to see the key.
        let last_chance = next.is_none_or(|stroke| stroke.chord.0 == [Key::ENTER]);
        let toggle = if wants_lower && alpha_lock == Some(true) {
            self.alpha_borrowed.replace(pace).is_none()
        } else {
            last_chance && self.alpha_borrowed.take().is_some() && alpha_lock == Some(false)
        };
        if toggle {
            return Some(Chord(vec![Key::ALPHA]));
        }
        let (Stroke { mut chord, case }, _) = self.strokes.pop_front()?;
        if case == Some(Case::Upper) && alpha_lock == Some(false) {
            chord.0.push(Key::SHIFT);
        }
        Some(chord)
    }

    /// Modifiers stay down through the gap, since BREAK acts on release. Keys that someone else is
    /// holding are left alone.
    fn schedule(&mut self, machine: &Machine, Chord(mut keys): Chord, pace: Pace) {
        let (hold, gap) = pace.hold_and_gap();
        let start = machine.now();
        let (press, release) = (start + MODIFIER_LEAD, start + MODIFIER_LEAD + hold);
        self.busy_until = release + gap;
        keys.retain(|&key| !machine.board().keyboard.is_down(key));
        for key in keys {
            let (down, up) = if key.is_modifier() {
                (start, self.busy_until)
            } else {
                (press, release)
            };
            self.changes.extend([(down, key, true), (up, key, false)]);
        }
        self.changes.make_contiguous().sort();
    }
}
