//! Turns the terminal's keys and mouse into events.

use crossterm::event::{
    KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use crate::player::{Event, HostKey, Modifiers, Panel};

pub fn tap(event: KeyEvent) -> Option<Event> {
    if event.kind == KeyEventKind::Release {
        return None;
    }
    let mut held = Modifiers {
        shift: event.modifiers.contains(KeyModifiers::SHIFT),
        ctrl: event.modifiers.contains(KeyModifiers::CONTROL),
        graph: event.modifiers.contains(KeyModifiers::ALT),
    };
    let key = match event.code {
        // What some terminals send for Backspace, and what a program that types sends for Enter.
        KeyCode::Char(letter @ ('h' | 'j')) if held.ctrl => {
            held.ctrl = false;
            if letter == 'h' {
                HostKey::Backspace
            } else {
                HostKey::Enter
            }
        }
        KeyCode::Char(character) => {
            // Windows reports AltGr as both.
            if cfg!(windows) && held.ctrl && held.graph {
                held = Modifiers::default();
            }
            return Some(Event::Tap(HostKey::Unnamed, Some(character), held));
        }
        KeyCode::F(number) => HostKey::Function(number),
        KeyCode::Enter => HostKey::Enter,
        KeyCode::Esc => HostKey::Escape,
        KeyCode::Tab => HostKey::Tab,
        KeyCode::Backspace => HostKey::Backspace,
        KeyCode::Delete => HostKey::Delete,
        KeyCode::Insert => HostKey::Insert,
        KeyCode::End => HostKey::End,
        KeyCode::PageUp => HostKey::PageUp,
        KeyCode::PageDown => HostKey::PageDown,
        KeyCode::Up => HostKey::Up,
        KeyCode::Down => HostKey::Down,
        KeyCode::Left => HostKey::Left,
        KeyCode::Right => HostKey::Right,
        // A terminal does not report Caps Lock.
        KeyCode::Home => HostKey::CapsLock,
        _ => return None,
    };
    Some(Event::Tap(key, None, held))
}

/// The menu is at the top left, so its cells are the terminal's.
pub fn mouse(event: MouseEvent) -> Option<Event> {
    let place = Some((event.column.into(), event.row.into()));
    let place = place.filter(|&(column, row)| column < Panel::COLUMNS && row < Panel::ROWS);
    match event.kind {
        MouseEventKind::Moved => place.map(Event::Pointer),
        MouseEventKind::Down(MouseButton::Left) => Some(Event::Click(place)),
        MouseEventKind::Down(MouseButton::Right) => Some(Event::RightClick),
        MouseEventKind::ScrollUp => Some(Event::Scroll(-1)),
        MouseEventKind::ScrollDown => Some(Event::Scroll(1)),
        _ => None,
    }
}

pub fn is_ctrl_c(event: &KeyEvent) -> bool {
    (event.code, event.modifiers, event.kind)
        == (
            KeyCode::Char('c'),
            KeyModifiers::CONTROL,
            KeyEventKind::Press,
        )
}
