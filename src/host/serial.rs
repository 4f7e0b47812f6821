//! The far end of the serial line: files, or a TCP port on this computer.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::PathBuf;

use clap::builder::{OsStringValueParser, TypedValueParser, ValueParser, ValueParserFactory};
use clap_lex::OsStrExt;

/// What the guest sends is kept for a client that is slow or yet to come, up to this much.
const LONGEST_BACKLOG: usize = 1 << 20;

/// One value of `--serial`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SerialEnd {
    /// What the guest receives.
    In(PathBuf),
    /// What the guest sends.
    Out(PathBuf),
    Tcp(u16),
}

impl SerialEnd {
    fn parse(text: OsString) -> Result<Self, &'static str> {
        match text.split_once(":") {
            Some((kind, path)) if kind == "in" => Ok(Self::In(path.into())),
            Some((kind, path)) if kind == "out" => Ok(Self::Out(path.into())),
            Some((kind, port)) if kind == "tcp" => (port.to_string_lossy().parse())
                .map(Self::Tcp)
                .map_err(|_| "tcp: takes just a port number; it listens on 127.0.0.1"),
            _ => Ok(Self::Out(text.into())),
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

/// Listens on loopback and serves one client at a time, never blocking.
pub struct TcpLine {
    listener: TcpListener,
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
                listener,
                client: None,
                backlog: VecDeque::new(),
                drained: false,
            },
            port,
        ))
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
            && let Ok((client, _)) = self.listener.accept()
        {
            self.client = client.set_nonblocking(true).is_ok().then_some(client);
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
