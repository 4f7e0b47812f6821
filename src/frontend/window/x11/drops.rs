//! Takes files that are dropped on the window, by version 5 of the XDND protocol.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use percent_encoding::percent_decode;
use x11rb::connection::Connection;
use x11rb::errors::ReplyOrIdError;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode,
    Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndAware, XdndProxy, XdndPosition, XdndStatus, XdndDrop, XdndFinished, XdndSelection, XdndActionCopy,
        uri_list: b"text/uri-list",
    }
}

const VERSION: u32 = 5;
const ACCEPTED: u32 = 1;
/// In words of four bytes. Only the first name is wanted.
const LONGEST_LIST: u32 = 1 << 14;

pub struct Drops {
    atoms: Atoms,
    window: Window,
    /// The messages would go to minifb, which discards them, so they are sent here instead.
    proxy: Window,
    /// The window that has dropped something, until it has said what.
    source: Option<Window>,
}

impl Drops {
    pub fn accept(
        connection: &RustConnection,
        window: Window,
        root: Window,
    ) -> Result<Self, ReplyOrIdError> {
        let (atoms, proxy) = (Atoms::new(connection)?.reply()?, connection.generate_id()?);
        connection.create_window(
            0,
            proxy,
            root,
            0,
            0,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &CreateWindowAux::new(),
        )?;
        for own in [proxy, window] {
            connection.change_property32(
                PropMode::REPLACE,
                own,
                atoms.XdndProxy,
                AtomEnum::WINDOW,
                &[proxy],
            )?;
            connection.change_property32(
                PropMode::REPLACE,
                own,
                atoms.XdndAware,
                AtomEnum::ATOM,
                &[VERSION],
            )?;
        }
        Ok(Self {
            atoms,
            window,
            proxy,
            source: None,
        })
    }

    /// Answers an event, and gives the file once a drop is complete.
    pub fn take(
        &mut self,
        connection: &RustConnection,
        event: &XEvent,
    ) -> Result<Option<PathBuf>, ReplyOrIdError> {
        let Self {
            atoms,
            window,
            proxy,
            ..
        } = *self;
        let tell = |source: Window, kind: Atom, words: [u32; 5]| {
            connection.send_event(
                false,
                source,
                EventMask::NO_EVENT,
                ClientMessageEvent::new(32, source, kind, words),
            )
        };
        let mut dropped = None;
        match event {
            XEvent::ClientMessage(message) if message.type_ == atoms.XdndPosition => {
                let [source, ..] = message.data.as_data32();
                tell(
                    source,
                    atoms.XdndStatus,
                    [window, ACCEPTED, 0, 0, atoms.XdndActionCopy],
                )?;
            }
            XEvent::ClientMessage(message) if message.type_ == atoms.XdndDrop => {
                let [source, _, time, ..] = message.data.as_data32();
                self.source = Some(source);
                connection.convert_selection(
                    proxy,
                    atoms.XdndSelection,
                    atoms.uri_list,
                    atoms.XdndSelection,
                    time,
                )?;
            }
            XEvent::SelectionNotify(_) if let Some(source) = self.source.take() => {
                let list = connection.get_property(
                    true,
                    proxy,
                    atoms.XdndSelection,
                    AtomEnum::ANY,
                    0,
                    LONGEST_LIST,
                )?;
                dropped = first_file(&list.reply()?.value);
                tell(
                    source,
                    atoms.XdndFinished,
                    [window, dropped.is_some().into(), atoms.XdndActionCopy, 0, 0],
                )?;
            }
            _ => {}
        }
        connection.flush()?;
        Ok(dropped)
    }
}

/// The first local file in a list of URIs.
fn first_file(list: &[u8]) -> Option<PathBuf> {
    let mut lines = list.split(|byte| b"\r\n\0".contains(byte));
    let rest = lines.find_map(|line| line.strip_prefix(b"file:"))?;
    // Some file managers name the computer.
    let path = match rest.strip_prefix(b"//") {
        Some(rest) => &rest[rest.iter().position(|&byte| byte == b'/')?..],
        None => rest,
    };
    Some(OsString::from_vec(percent_decode(path).collect()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_of_a_file_is_read() {
        for list in [
            "file:///My%20Game.dsk\r\nfile:///b\r\n",
            "# note\nfile://pc/My%20Game.dsk",
            "file:/My Game.dsk\0",
        ] {
            assert_eq!(first_file(list.as_bytes()), Some("/My Game.dsk".into()));
        }
        assert_eq!(first_file(b"https://example.org/a.dsk\r\n"), None);
    }
}
