//! The far end of the serial line: files, or a TCP port on this computer.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::PathBuf;

use clap::builder::{OsStringValueParser, TypedValueParser, ValueParser, ValueParserFactory};
use clap_lex::OsStrExt;

use super::files::expand_home;

/// What the guest sends is kept for a client that is slow or yet to come, up to this much.
const LONGEST_BACKLOG: usize = 1 << 20;

/// One value of `--serial`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SerialEnd {
    /// What the guest receives.
    In(PathBuf),
    /// What the guest sends.
    Out(PathBuf),
    /// A port to listen on.
    Tcp(u16),
    /// A port to connect to, or else to listen on, as in MAME.
    Socket(u16),
    /// The guest receives what the file holds, and what it sends is added to the end.
    Both(PathBuf),
}

impl SerialEnd {
    fn parse(text: OsString) -> Result<Self, &'static str> {
        match text.split_once(":") {
            Some((kind, path)) if kind == "in" => Ok(Self::In(expand_home(path.into()))),
            Some((kind, path)) if kind == "out" => Ok(Self::Out(expand_home(path.into()))),
            Some((kind, port)) if kind == "tcp" => (port.to_string_lossy().parse())
                .map(Self::Tcp)
                .map_err(|_| "tcp: takes just a port number; it listens on 127.0.0.1"),
            Some((kind, port)) if kind == "socket" => (port.to_string_lossy().parse())
                .map(Self::Socket)
                .map_err(|_| "socket: takes just a port number, on 127.0.0.1"),
            Some((kind, path)) if kind == "both" => Ok(Self::Both(expand_home(path.into()))),
            _ => Ok(Self::Out(expand_home(text.into()))),
        }
    }
}

/// A path need not be Unicode, so `FromStr` will not do.
impl ValueParserFactory for SerialEnd {
    type Parser = ValueParser;

    fn value_parser() -> ValueParser {
        OsStringValueParser::new().try_map(Self::parse).into()
    }
}

/// One connection on loopback at a time. It never blocks.
#[derive(Default)]
pub struct TcpLine {
    listener: Option<TcpListener>,
    client: Option<TcpStream>,
    backlog: VecDeque<u8>,
    /// The client has finished sending, though it may still be reading.
    drained: bool,
}

impl TcpLine {
    /// Also gives the port, which the system chooses if asked for 0.
    pub fn listen(port: u16) -> io::Result<(Self, u16)> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let port = listener.local_addr()?.port();
        Ok((
            Self {
                listener: Some(listener),
                ..Self::default()
            },
            port,
        ))
    }

    pub fn connect(port: u16) -> io::Result<Self> {
        let client = ready(TcpStream::connect((Ipv4Addr::LOCALHOST, port))?)?;
        Ok(Self {
            client: Some(client),
            ..Self::default()
        })
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.backlog.extend(bytes);
        self.backlog
            .drain(..self.backlog.len().saturating_sub(LONGEST_BACKLOG));
        let Some(client) = self.client.as_mut().filter(|_| !self.backlog.is_empty()) else {
            return;
        };
        match client.write(self.backlog.make_contiguous()) {
            Ok(count) => drop(self.backlog.drain(..count)),
            Err(error) => self.drop_client_if_gone(&error),
        }
    }

    pub fn receive(&mut self, most: usize) -> Vec<u8> {
        if (self.client.is_none() || self.drained)
            && let Some(Ok((client, _))) = self.listener.as_ref().map(TcpListener::accept)
        {
            self.client = ready(client).ok();
            self.drained = false;
        }
        let mut bytes = vec![0; most];
        match self.client.as_mut().map(|client| client.read(&mut bytes)) {
            Some(Ok(0)) => self.drained = true,
            Some(Ok(count)) => return bytes[..count].to_vec(),
            Some(Err(error)) => self.drop_client_if_gone(&error),
            None => {}
        }
        Vec::new()
    }

    fn drop_client_if_gone(&mut self, error: &io::Error) {
        if !matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) {
            self.client = None;
        }
    }
}

/// A transfer program waits for the answer to each byte, so none may be held back to fill a packet.
fn ready(stream: TcpStream) -> io::Result<TcpStream> {
    stream.set_nodelay(true)?;
    stream.set_nonblocking(true)?;
    Ok(stream)
}
