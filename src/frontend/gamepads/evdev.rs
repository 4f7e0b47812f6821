//! Gamepads on Linux, read from the kernel's event devices, so that no library is needed.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, InputEvent, KeyCode};

use crate::player::{Button, Event, PadChange};

const DEVICES: &str = "/dev/input";
const SEARCH_INTERVAL: Duration = Duration::from_secs(1);
/// A gamepad's buttons, then those that a plain joystick or a cheap pad has instead.
const BUTTONS: [(KeyCode, Button); 20] = [
    (KeyCode::BTN_SOUTH, Button::A),
    (KeyCode::BTN_EAST, Button::B),
    (KeyCode::BTN_WEST, Button::X),
    (KeyCode::BTN_NORTH, Button::Y),
    (KeyCode::BTN_TL, Button::L),
    (KeyCode::BTN_TR, Button::R),
    (KeyCode::BTN_SELECT, Button::Select),
    (KeyCode::BTN_START, Button::Start),
    (KeyCode::BTN_DPAD_LEFT, Button::Left),
    (KeyCode::BTN_DPAD_RIGHT, Button::Right),
    (KeyCode::BTN_DPAD_UP, Button::Up),
    (KeyCode::BTN_DPAD_DOWN, Button::Down),
    (KeyCode::BTN_TRIGGER, Button::A),
    (KeyCode::BTN_THUMB, Button::B),
    (KeyCode::BTN_THUMB2, Button::X),
    (KeyCode::BTN_TOP, Button::Y),
    (KeyCode::BTN_TOP2, Button::L),
    (KeyCode::BTN_PINKIE, Button::R),
    (KeyCode::BTN_BASE3, Button::Select),
    (KeyCode::BTN_BASE4, Button::Start),
];

pub struct Gamepads(Receiver<Event>);

impl Gamepads {
    pub fn open() -> Self {
        let (sender, events) = mpsc::channel();
        thread::spawn(move || search(&sender));
        Self(events)
    }

    pub fn events(&mut self) -> Vec<Event> {
        self.0.try_iter().collect()
    }
}

/// Gives each gamepad that turns up a thread of its own.
fn search(events: &Sender<Event>) {
    // Opening a device can be slow, so one that is no gamepad is opened only once.
    let mut others = HashSet::<PathBuf>::new();
    let mut readers = Vec::<(PathBuf, thread::JoinHandle<()>)>::new();
    let mut count = 0;
    loop {
        others.retain(|path| path.exists());
        readers.retain(|(_, reader)| !reader.is_finished());
        let paths = std::fs::read_dir(DEVICES)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        for path in paths {
            let is_known = others.contains(&path) || readers.iter().any(|(own, _)| *own == path);
            let is_event_device = path
                .file_name()
                .is_some_and(|name| name.as_encoded_bytes().starts_with(b"event"));
            // Permission comes a moment after the device does, so a failure is tried again.
            match (is_event_device && !is_known).then(|| Device::open(&path)) {
                Some(Ok(device)) if is_gamepad(&device) => {
                    count += 1;
                    let events = events.clone();
                    readers.push((path, thread::spawn(move || read(device, count, &events))));
                }
                Some(Ok(_)) => drop(others.insert(path)),
                _ => {}
            }
        }
        thread::sleep(SEARCH_INTERVAL);
    }
}

fn is_gamepad(device: &Device) -> bool {
    let keys = device.supported_keys();
    keys.is_some_and(|keys| {
        keys.contains(KeyCode::BTN_SOUTH) || keys.contains(KeyCode::BTN_TRIGGER)
    })
}

fn read(mut device: Device, number: usize, events: &Sender<Event>) {
    let axes = device.get_absinfo().into_iter().flatten();
    let ranges: Vec<_> = axes
        .map(|(axis, about)| (axis, about.minimum(), about.maximum()))
        .collect();
    // Nobody listens once the window has closed.
    let send = |change| drop(events.send(Event::Pad(number, change)));
    while let Ok(reports) = device.fetch_events() {
        reports
            .flat_map(|report| changes(report, &ranges))
            .for_each(send);
    }
    send(PadChange::Unplugged);
}

/// `ranges` has the least and the greatest value of each axis.
fn changes(report: InputEvent, ranges: &[(Axis, i32, i32)]) -> Vec<PadChange> {
    let hat = |value: i32, less, more| {
        vec![
            PadChange::Button(less, value < 0),
            PadChange::Button(more, value > 0),
        ]
    };
    let lean = |axis, value: i32| {
        let &(_, least, most) = ranges
            .iter()
            .find(|&&(own, least, most)| own == axis && least < most)?;
        let share = (value as f32 - least as f32) / (most as f32 - least as f32);
        Some((2.0 * share - 1.0).clamp(-1.0, 1.0))
    };
    match report.destructure() {
        EventSummary::Key(_, code, value) => {
            let known = BUTTONS.iter().filter(|(own, _)| *own == code);
            known
                .map(|&(_, button)| PadChange::Button(button, value != 0))
                .collect()
        }
        EventSummary::AbsoluteAxis(_, axis, value) => match axis {
            Axis::ABS_HAT0X => hat(value, Button::Left, Button::Right),
            Axis::ABS_HAT0Y => hat(value, Button::Up, Button::Down),
            Axis::ABS_X => Vec::from_iter(lean(axis, value).map(PadChange::Right)),
            Axis::ABS_Y => Vec::from_iter(lean(axis, value).map(|down| PadChange::Up(-down))),
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The numbers are those of the kernel's input-event-codes.h.
    #[test]
    fn the_kernels_reports_become_buttons_and_leans() {
        const KEY: u16 = 1;
        const ABSOLUTE: u16 = 3;
        let ranges = [(Axis::ABS_X, -32768, 32767), (Axis::ABS_Y, 0, 255)];
        let of = |kind, code, value| changes(InputEvent::new(kind, code, value), &ranges);
        assert_eq!(of(KEY, 0x130, 1), [PadChange::Button(Button::A, true)]);
        assert_eq!(of(KEY, 0x13B, 0), [PadChange::Button(Button::Start, false)]);
        assert_eq!(of(ABSOLUTE, 0x00, -32768), [PadChange::Right(-1.0)]);
        assert_eq!(of(ABSOLUTE, 0x01, 0), [PadChange::Up(1.0)]);
        assert_eq!(
            of(ABSOLUTE, 0x11, 1),
            [
                PadChange::Button(Button::Up, false),
                PadChange::Button(Button::Down, true)
            ]
        );
        assert_eq!(of(ABSOLUTE, 0x05, 9), []);
    }
}
