//! Where a machine's printer, serial line and sound lead on the host.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::outputs::{Kind, Outputs};
use super::pipes::{Interruptible, signal_received};
use super::serial::TcpLine;
use super::wav::WavWriter;
use super::{FileError, SerialEnd, SetupError, StreamOptions, files};
use crate::clock::TStates;
use crate::machine::Output;
use crate::session::{HostError, Notice, Streams};

const LARGEST_SERIAL_INPUT: u64 = 16 << 20;

/// An output file. What it held stays until the machine has begun to run.
enum Sink<W> {
    /// It was not asked for, or has been given up at its first error.
    None,
    Waiting(Waiting, fn(File) -> io::Result<W>),
    Writing(PathBuf, W),
}

struct Waiting {
    path: PathBuf,
    file: File,
    /// Deletes a file that was made for a run which then could not start.
    made: Option<TempPath>,
}

impl<W> Sink<W> {
    fn open(path: Option<&Path>, writer: fn(File) -> io::Result<W>) -> Result<Self, FileError> {
        let Some(path) = path else {
            return Ok(Self::None);
        };
        let is_new = path.symlink_metadata().is_err();
        // The reader of a named pipe may be started at leisure, since there is nothing to lose yet.
        let file = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(path);
        let waiting = Waiting {
            path: path.to_owned(),
            file: file.map_err(|error| FileError::new(path, error))?,
            made: is_new.then(|| TempPath::try_from_path(path).ok()).flatten(),
        };
        Ok(Self::Waiting(waiting, writer))
    }

    fn write(&mut self, write: impl FnOnce(&mut W) -> io::Result<()>) -> Option<FileError> {
        let (path, writer) = match std::mem::replace(self, Self::None) {
            Self::None => return None,
            Self::Writing(path, writer) => (path, Ok(writer)),
            Self::Waiting(Waiting { path, file, made }, writer) => {
                made.map(TempPath::keep);
                let is_ordinary = file.metadata().is_ok_and(|about| about.is_file());
                let emptied = if is_ordinary { file.set_len(0) } else { Ok(()) };
                (path, emptied.and_then(|()| writer(file)))
            }
        };
        match writer.and_then(|mut writer| write(&mut writer).map(|()| writer)) {
            Ok(writer) => *self = Self::Writing(path, writer),
            // A signal has ended the wait for a reader, which is no fault of the file's.
            Err(_) if signal_received().is_some() => {}
            Err(error) => return Some(FileError::new(&path, error)),
        }
        None
    }
}

pub struct FileStreams {
    printer: Sink<Interruptible<File>>,
    serial_out: Sink<Interruptible<File>>,
    serial_in: VecDeque<u8>,
    tcp: Option<TcpLine>,
    wav: Sink<WavWriter>,
    /// The first file that could not be written. The run goes on, and fails at its end.
    failure: Option<FileError>,
}

impl FileStreams {
    pub fn open(
        options: &StreamOptions,
        outputs: &mut Outputs,
        notices: &mut Vec<Notice>,
    ) -> Result<Self, SetupError> {
        let (mut serial_in, mut serial_out, mut tcp) = (VecDeque::new(), None, None);
        for end in &options.serial {
            match end {
                SerialEnd::In(path) => serial_in.extend(files::read(path, LARGEST_SERIAL_INPUT)?),
                SerialEnd::Out(path) | SerialEnd::Both(path) => serial_out = Some(path.as_path()),
                &SerialEnd::Socket(port) if let Ok(line) = TcpLine::connect(port) => {
                    tcp = Some(line)
                }
                &SerialEnd::Tcp(port) | &SerialEnd::Socket(port) => {
                    let (line, port) =
                        TcpLine::listen(port).map_err(|error| SetupError::Listen(port, error))?;
                    notices.push(Notice::SerialPort(port));
                    tcp = Some(line);
                }
            }
        }
        let paths = [
            options.printer.as_deref(),
            serial_out,
            options.wav.as_deref(),
        ];
        for (path, kind) in paths
            .into_iter()
            .zip([Kind::Printer, Kind::Serial, Kind::Sound])
        {
            path.map_or(Ok(()), |path| outputs.claim(path, kind))?;
        }
        let is_shared =
            |path: &&Path| path.is_file() && options.serial.contains(&SerialEnd::Both(path.into()));
        let serial_out = match serial_out.filter(is_shared) {
            Some(path) => {
                serial_in.extend(files::read(path, LARGEST_SERIAL_INPUT)?);
                let file = File::options()
                    .append(true)
                    .open(path)
                    .map_err(|error| FileError::new(path, error))?;
                Sink::Writing(path.to_owned(), Interruptible::new(file))
            }
            None => Sink::open(serial_out, |file| Ok(Interruptible::new(file)))?,
        };
        Ok(Self {
            printer: Sink::open(options.printer.as_deref(), |file| {
                Ok(Interruptible::new(file))
            })?,
            serial_out,
            serial_in,
            tcp,
            wav: Sink::open(options.wav.as_deref(), WavWriter::new)?,
            failure: None,
        })
    }
}

impl Streams for FileStreams {
    fn records_sound(&self) -> bool {
        !matches!(self.wav, Sink::None)
    }

    fn deliver(&mut self, span: Range<TStates>, output: &Output) {
        if let Some(tcp) = &mut self.tcp {
            tcp.send(&output.serial);
        }
        let steps = output.sound.as_deref().unwrap_or_default();
        let failures = [
            self.printer.write(|file| file.write_all(&output.printer)),
            self.serial_out.write(|file| file.write_all(&output.serial)),
            self.wav.write(|wav| wav.append(span, steps)),
        ];
        for failure in failures.into_iter().flatten() {
            self.failure.get_or_insert(failure);
        }
    }

    fn receive(&mut self, most: usize) -> Vec<u8> {
        match &mut self.tcp {
            Some(tcp) if self.serial_in.is_empty() => tcp.receive(most),
            _ => self
                .serial_in
                .drain(..self.serial_in.len().min(most))
                .collect(),
        }
    }

    fn close(&mut self) -> Result<(), HostError> {
        // Even a run in which no time has passed leaves none of what an earlier one wrote.
        let emptied =
            [&mut self.printer, &mut self.serial_out].map(|sink| sink.write(Write::flush));
        self.failure = self.failure.take().or(emptied.into_iter().flatten().next());
        let failure = self.wav.write(WavWriter::flush);
        self.failure
            .take()
            .or(failure)
            .map_or(Ok(()), |error| Err(error.into()))
    }
}
