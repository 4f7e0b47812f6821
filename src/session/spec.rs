//! All that a session starts from, with every option resolved and every file read.

use std::path::PathBuf;

use super::{Medium, Notice, Storage, Streams};
use crate::machine::{Config, DRIVES, Snapshot};

pub struct Spec {
    pub config: Config,
    /// A machine to resume, and where it was saved. It has its own ROMs, cards and disks.
    pub state: Option<(Snapshot, PathBuf)>,
    pub disks: [Option<Medium>; DRIVES],
    /// Whether the machine boots only in order to start a program.
    pub starts_a_program: bool,
    /// Whether the free DOS may stand in on a disk that has no system.
    pub lend_system: bool,
    /// The interpreter for a BASIC program whose disk has none.
    pub basic: Vec<u8>,
    /// Write-protects the disks of saved states too.
    pub read_only: bool,
    /// Whether the serial line is plugged in.
    pub serial: bool,
    pub shortcuts: bool,
    pub storage: Box<dyn Storage>,
    pub streams: Box<dyn Streams>,
    pub notices: Vec<Notice>,
}
