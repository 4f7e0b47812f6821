//! Watching ID fields pass: for a sector, to verify a seek, or for Read Address.

use super::phase::Phase;
use super::{Cable, Operation, Wd1770, timing};
use crate::clock::TStates;
use crate::disk::{Id, Sector, Track};

impl Wd1770 {
    pub(super) fn search(&mut self, now: TStates, cable: &Cable) {
        self.pulses_left = timing::SEARCH_PULSES;
        self.await_id(now, cable);
    }

    /// How much of an ID field passes before the chip acts on it.
    fn time_to_recognise(&self) -> TStates {
        timing::bytes(match self.command.operation() {
            Operation::ReadAddress => Id::MARK_BYTES,
            _ => Id::FIELD_BYTES,
        })
    }

    pub(super) fn await_id(&mut self, now: TStates, cable: &Cable) {
        let sectors = cable.track().map_or(&[][..], Track::sectors);
        let starts = sectors
            .iter()
            .map(|sector| timing::next_passing(now, sector.position));
        let next = starts.min().unwrap_or(TStates::NEVER);
        self.wait_until(next + self.time_to_recognise(), Phase::Searching);
    }

    pub(super) fn examine_id(&mut self, now: TStates, cable: &mut Cable) {
        let start = timing::angle(now - self.time_to_recognise());
        let passing = |sector: &&Sector| timing::bytes(sector.position.into()) == start;
        let sector = cable
            .track()
            .and_then(|track| track.sectors().iter().find(passing));
        let Some(sector) = sector
            .filter(|sector| self.is_looking_for(sector.id))
            .cloned()
        else {
            return self.await_id(now, cable);
        };

        let operation = self.command.operation();
        if operation == Operation::ReadAddress {
            return self.read_address(now, &sector);
        }
        self.flags.crc_error = !sector.id_crc_ok;
        match operation {
            _ if !sector.id_crc_ok => self.await_id(now, cable),
            Operation::ReadSector => self.read_sector(now, &sector, cable),
            Operation::WriteSector => self.write_sector(now, &sector),
            _ => self.finish(),
        }
    }

    /// The side byte of an ID is never compared.
    fn is_looking_for(&self, id: Id) -> bool {
        match self.command.operation() {
            Operation::ReadAddress => true,
            Operation::ReadSector | Operation::WriteSector => {
                id.track == self.track && id.sector == self.sector
            }
            _ => id.track == self.track,
        }
    }
}
