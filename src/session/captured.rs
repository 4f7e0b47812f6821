//! What the guest has printed, sent and logged, for expectations to search.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::clock::TStates;
use crate::machine::Output;

/// At least this much of the end of each stream is kept.
const KEPT: usize = 1 << 20;

/// The output that led up to the machine's present. Going back takes some of it back.
#[derive(Clone, Debug, Default)]
pub struct Captured {
    pub printer: Stream,
    pub serial: Stream,
    pub log: Stream,
}

/// Copies share their bytes until one grows.
#[derive(Clone, Debug, Default)]
pub struct Stream(Arc<Recent>);

#[derive(Clone, Debug, Default)]
struct Recent {
    bytes: Vec<u8>,
    /// How many came before those.
    dropped: usize,
    pieces: VecDeque<Piece>,
}

/// What came out in one short run of the machine.
#[derive(Clone, Debug)]
struct Piece {
    start: TStates,
    end: TStates,
    /// How many bytes came before it.
    position: usize,
}

impl Captured {
    pub(super) fn add(&mut self, start: TStates, end: TStates, output: &Output) {
        self.printer.add(start, end, &output.printer);
        self.serial.add(start, end, &output.serial);
        self.log.add(start, end, &output.log);
    }

    /// Drops every piece that ends after `time`. If one began before that, it gives when, since the
    /// output from then until `time` must be added again.
    pub(super) fn cut_at(&mut self, time: TStates) -> Option<TStates> {
        let starts =
            [&mut self.printer, &mut self.serial, &mut self.log].map(|stream| stream.cut_at(time));
        starts.into_iter().flatten().find(|&start| start < time)
    }
}

impl Stream {
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// How many bytes there have been in all.
    pub fn position(&self) -> usize {
        self.0.dropped + self.0.bytes.len()
    }

    /// Those that are kept from `position` on.
    pub fn since(&self, position: usize) -> &[u8] {
        let skipped = position.saturating_sub(self.0.dropped);
        self.0.bytes.get(skipped..).unwrap_or_default()
    }

    fn add(&mut self, start: TStates, end: TStates, bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        let (position, recent) = (self.position(), Arc::make_mut(&mut self.0));
        recent.pieces.push_back(Piece {
            start,
            end,
            position,
        });
        recent.bytes.extend_from_slice(bytes);
        if recent.bytes.len() > 2 * KEPT {
            recent.dropped += recent.bytes.drain(..recent.bytes.len() - KEPT).len();
            let gone = recent
                .pieces
                .partition_point(|piece| piece.position <= recent.dropped);
            recent.pieces.drain(..gone - 1);
        }
    }

    /// Gives the start of the first piece that it drops.
    fn cut_at(&mut self, time: TStates) -> Option<TStates> {
        let kept = self.0.pieces.partition_point(|piece| piece.end <= time);
        let Piece {
            start, position, ..
        } = *self.0.pieces.get(kept)?;
        let recent = Arc::make_mut(&mut self.0);
        recent.pieces.truncate(kept);
        recent.dropped = recent.dropped.min(position);
        recent.bytes.truncate(position - recent.dropped);
        Some(start)
    }
}
