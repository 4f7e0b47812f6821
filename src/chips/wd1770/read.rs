//! Read Sector, Read Address and Read Track.

use super::phase::{Incoming, Phase};
use super::{Cable, Operation, Wd1770, timing};
use crate::clock::TStates;
use crate::disk::{Sector, Track};

impl Wd1770 {
    /// The wanted ID has just passed.
    pub(super) fn read_sector(&mut self, now: TStates, sector: &Sector, cable: &mut Cable) {
        let side = cable.side;
        let bytes = cable
            .drive
            .as_mut()
            .and_then(|drive| drive.read_sector(side, sector));
        match (&sector.data, bytes) {
            (Some(field), Some(bytes)) => {
                let start = now + timing::bytes(field.distance.into());
                self.start_reading(start, bytes, field.deleted, field.crc_ok);
            }
            _ => self.await_id(now, cable),
        }
    }

    /// An ID mark has just passed.
    pub(super) fn read_address(&mut self, now: TStates, sector: &Sector) {
        self.start_reading(now, sector.id_field(), false, sector.id_crc_ok);
    }

    /// The index pulse has just begun.
    pub(super) fn read_track(&mut self, now: TStates, cable: &Cable) {
        let bytes = cable.track().map(Track::to_bytes).unwrap_or_default();
        self.start_reading(now, bytes, false, true);
    }

    fn start_reading(&mut self, start: TStates, bytes: Vec<u8>, deleted: bool, crc_ok: bool) {
        let incoming = Incoming {
            bytes,
            delivered: 0,
            deleted,
            crc_ok,
        };
        self.wait_until(start + timing::BYTE, Phase::Reading(incoming));
    }

    /// A byte is complete, and replaces the last one whether or not that was read.
    pub(super) fn deliver_byte(&mut self, now: TStates, mut incoming: Incoming) {
        let Some(&byte) = incoming.bytes.get(usize::from(incoming.delivered)) else {
            return self.finish();
        };
        self.data = byte;
        self.flags.lost_data |= self.flags.data_request;
        self.flags.data_request = true;
        self.flags.deleted_mark = incoming.deleted;

        if let Some(next) = incoming.delivered.checked_add(1)
            && usize::from(next) < incoming.bytes.len()
        {
            incoming.delivered = next;
            return self.wait_until(now + timing::BYTE, Phase::Reading(incoming));
        }
        let tail = match self.command.operation() {
            Operation::ReadSector => timing::READ_SECTOR_TAIL,
            Operation::ReadAddress => {
                // The track byte, so that a program can compare it.
                self.sector = incoming.bytes[0];
                timing::READ_TAIL
            }
            _ => timing::READ_TAIL,
        };
        self.wait_until(
            now + tail,
            Phase::Ending {
                crc_ok: incoming.crc_ok,
            },
        );
    }
}
