//! Where a machine's printer, serial line and sound lead on the host.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::audio::WavWriter;
use super::serial::{CHUNK, TcpLine};
use super::{FileError, HostError, Options, SerialEnd, charset, files};
use crate::clock::TStates;
use crate::machine::Output;

/// At least this much of the end of each stream is kept for expectations.
const KEPT: usize = 1 << 20;
const LARGEST_SERIAL_INPUT: u64 = 16 << 20;
const LONGEST_LOG_LINE: usize = 4096;

/// The recent part of what the guest has put out.
#[derive(Clone, Debug, Default)]
pub struct Captured {
    pub printer: Vec<u8>,
    pub serial: Vec<u8>,
    pub log: Vec<u8>,
}

fn keep(stream: &mut Vec<u8>, bytes: &[u8]) {
    stream.extend_from_slice(bytes);
    if stream.len() > 2 * KEPT {
        stream.drain(..stream.len() - KEPT);
    }
}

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

pub struct Outlets {
    pub captured: Captured,
    printer: Sink<File>,
    serial_out: Sink<File>,
    serial_in: VecDeque<u8>,
    tcp: Option<TcpLine>,
    wav: Sink<WavWriter>,
    log_line: Vec<u8>,
    /// The first file that could not be written. The run goes on, and fails at its end.
    failure: Option<FileError>,
}

impl Outlets {
    pub fn open(options: &Options, notices: &mut Vec<String>) -> Result<Self, HostError> {
        let (mut serial_in, mut serial_out, mut tcp) = (VecDeque::new(), None, None);
        for end in &options.serial {
            match end {
                SerialEnd::In(path) => serial_in.extend(files::read(path, LARGEST_SERIAL_INPUT)?),
                SerialEnd::Out(path) => serial_out = Some(path.as_path()),
                &SerialEnd::Tcp(port) => {
                    let (line, port) =
                        TcpLine::listen(port).map_err(|error| HostError::Listen(port, error))?;
                    notices.push(format!("the serial line is at 127.0.0.1:{port}"));
                    tcp = Some(line);
                }
            }
        }
        Ok(Self {
            captured: Captured::default(),
            printer: Sink::open(options.printer.as_deref(), |path| File::create(path))?,
            serial_out: Sink::open(serial_out, |path| File::create(path))?,
            serial_in,
            tcp,
            wav: Sink::open(options.wav.as_deref(), WavWriter::create)?,
            log_line: Vec::new(),
            failure: None,
        })
    }

    pub fn records_sound(&self) -> bool {
        self.wav.0.is_some()
    }

    /// Passes on what the machine put out during `span`.
    pub fn deliver(&mut self, span: Range<TStates>, output: &Output, notices: &mut Vec<String>) {
        keep(&mut self.captured.printer, &output.printer);
        keep(&mut self.captured.serial, &output.serial);
        keep(&mut self.captured.log, &output.log);
        if let Some(tcp) = &mut self.tcp {
            tcp.send(&output.serial);
        }
        for &byte in &output.log {
            self.log_line.push(byte);
            if byte == b'\n' || self.log_line.len() == LONGEST_LOG_LINE {
                self.end_log_line(notices);
            }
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

    /// The next few bytes for the guest's serial port.
    pub fn receive(&mut self) -> Vec<u8> {
        match &mut self.tcp {
            Some(tcp) if self.serial_in.is_empty() => tcp.receive(),
            _ => self
                .serial_in
                .drain(..self.serial_in.len().min(CHUNK))
                .collect(),
        }
    }

    /// Completes the files.
    pub fn close(&mut self, notices: &mut Vec<String>) -> Result<(), FileError> {
        if !self.log_line.is_empty() {
            self.end_log_line(notices);
        }
        let failure = self.wav.write(WavWriter::flush);
        self.failure.take().or(failure).map_or(Ok(()), Err)
    }

    fn end_log_line(&mut self, notices: &mut Vec<String>) {
        let line = charset::printable(&std::mem::take(&mut self.log_line));
        notices.push(format!("guest: {}", line.trim_end()));
    }
}
