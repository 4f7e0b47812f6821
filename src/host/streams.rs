//! Where a machine's printer, serial line and sound lead on the host.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::serial::TcpLine;
use super::wav::WavWriter;
use super::{FileError, SerialEnd, SetupError, StreamOptions, files};
use crate::clock::TStates;
use crate::machine::Output;
use crate::session::{HostError, Notice, Streams};

const LARGEST_SERIAL_INPUT: u64 = 16 << 20;

/// A file being written, which is given up at its first error.
struct Sink<W>(Option<(PathBuf, W)>);

impl<W> Sink<W> {
    fn open(path: Option<&Path>, create: fn(&Path) -> io::Result<W>) -> Result<Self, FileError> {
        let open = |path: &Path| {
            files::check_output(path)?;
            let writer = create(path).map_err(|error| FileError::new(path, error))?;
            Ok((path.to_owned(), writer))
        };
        path.map(open).transpose().map(Self)
    }

    fn write(&mut self, write: impl FnOnce(&mut W) -> io::Result<()>) -> Option<FileError> {
        let error = write(&mut self.0.as_mut()?.1).err()?;
        self.0.take().map(|(path, _)| FileError::new(&path, error))
    }
}

pub struct FileStreams {
    printer: Sink<File>,
    serial_out: Sink<File>,
    serial_in: VecDeque<u8>,
    tcp: Option<TcpLine>,
    wav: Sink<WavWriter>,
    /// The first file that could not be written. The run goes on, and fails at its end.
    failure: Option<FileError>,
}

impl FileStreams {
    pub fn open(options: &StreamOptions, notices: &mut Vec<Notice>) -> Result<Self, SetupError> {
        let (mut serial_in, mut serial_out, mut tcp) = (VecDeque::new(), None, None);
        for end in &options.serial {
            match end {
                SerialEnd::In(path) => serial_in.extend(files::read(path, LARGEST_SERIAL_INPUT)?),
                SerialEnd::Out(path) => serial_out = Some(path.as_path()),
                &SerialEnd::Tcp(port) => {
                    let (line, port) =
                        TcpLine::listen(port).map_err(|error| SetupError::Listen(port, error))?;
                    notices.push(Notice::SerialPort(port));
                    tcp = Some(line);
                }
            }
        }
        Ok(Self {
            printer: Sink::open(options.printer.as_deref(), |path| File::create(path))?,
            serial_out: Sink::open(serial_out, |path| File::create(path))?,
            serial_in,
            tcp,
            wav: Sink::open(options.wav.as_deref(), WavWriter::create)?,
            failure: None,
        })
    }
}

impl Streams for FileStreams {
    fn records_sound(&self) -> bool {
        self.wav.0.is_some()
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
        let failure = self.wav.write(WavWriter::flush);
        self.failure
            .take()
            .or(failure)
            .map_or(Ok(()), |error| Err(error.into()))
    }
}
