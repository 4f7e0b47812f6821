//! Turning options into a [`Spec`], by reading the files that they name.

use std::path::{Path, PathBuf};

use super::storage::FileStorage;
use super::streams::FileStreams;
use super::{FileError, Hardware, Options, SetupError, files, state};
use crate::guest::mos;
use crate::machine::{Config, DRIVES, ROM_SOCKET_SIZE, Rom, Snapshot};
use crate::session::{Notice, Spec};

impl Options {
    pub fn resolve(&self) -> Result<Spec, SetupError> {
        let (hardware, mut notices) = (&self.hardware, Vec::new());
        let state = self.state()?;
        let mut config = Config {
            host_port: hardware.host_port,
            ..Config::default()
        };
        if state.is_none() {
            config = hardware.config()?;
        } else if hardware.mos.is_some() || hardware.rom.is_some() || !hardware.pipe.is_empty() {
            notices.push(Notice::StateOverrulesOptions);
        }
        let storage = FileStorage::new(self);
        // The disks first, so that a mistake in one does not cost an old recording.
        let disks = storage.open_all(self, state.as_ref().map(|(snapshot, _)| snapshot))?;
        Ok(Spec {
            config,
            state,
            disks,
            starts_a_program: self.program_file().is_some(),
            read_only: self.read_only,
            serial: !self.streams.serial.is_empty(),
            shortcuts: !hardware.no_shortcuts,
            storage: Box::new(storage),
            streams: Box::new(FileStreams::open(&self.streams, &mut notices)?),
            notices,
        })
    }

    fn state(&self) -> Result<Option<(Snapshot, PathBuf)>, SetupError> {
        match self.files.iter().find(|path| state::is_state(path)) {
            Some(path) if self.files.len() > 1 => {
                let reason = "a saved state holds its own disks; change one with --drive";
                Err(FileError::unsuitable(path, reason).into())
            }
            Some(path) => Ok(Some((state::load(path)?, path.clone()))),
            None if self.files.len() > DRIVES => Err(SetupError::Options(format!(
                "there are only {DRIVES} drives"
            ))),
            None => Ok(None),
        }
    }
}

impl Hardware {
    fn config(&self) -> Result<Config, FileError> {
        let rom = |path: &Option<PathBuf>| path.as_deref().map(read_rom).transpose();
        let firmware = rom(&self.mos)?
            .or(self.firmware.clone())
            .or(Rom::new(mos::BUILT_IN));
        Ok(Config {
            firmware: firmware.unwrap_or_default(),
            second_rom: rom(&self.rom)?.unwrap_or_default(),
            cards: self.pipe.clone(),
            host_port: self.host_port,
        })
    }
}

fn read_rom(path: &Path) -> Result<Rom, FileError> {
    let bytes = files::read(path, ROM_SOCKET_SIZE as u64)?;
    let rom = Rom::new(&bytes).filter(|_| !bytes.is_empty());
    rom.ok_or_else(|| FileError::unsuitable(path, "the file is empty, so it is not a ROM"))
}
