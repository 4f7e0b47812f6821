//! The window.

mod keys;
mod overlay;
mod surface;
#[cfg_attr(any(not(unix), target_os = "macos"), path = "not_x11.rs")]
mod x11;

use anyhow::Context;
use arboard::Clipboard;
use minifb::{MouseButton, MouseMode, ScaleMode, WindowOptions};

use self::keys::Keys;
use self::surface::Surface;
use self::x11::RowPainter;
use super::screen::Screen;
use crate::machine::MouseButtons;
use crate::player::frame::framed;
use crate::player::{Event, KeyMode, View};

/// The VDP's picture with its border, at a scale of 1.
const SIZE: (usize, usize) = (320, 240);

/// The machine's picture on the desktop.
pub struct Window {
    window: minifb::Window,
    keys: Keys,
    surface: Surface,
    shown: Option<View>,
    painter: Option<RowPainter>,
    focused: bool,
    /// Where the machine's mouse has been told the pointer is, in the machine's pixels.
    pointer: Option<(i16, i16)>,
    buttons: MouseButtons,
    /// On X11, copied text lasts only as long as this does.
    clipboard: Option<Clipboard>,
}

impl Window {
    pub fn open(title: &str, scale: usize) -> Result<Self, minifb::Error> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut window = minifb::Window::new(title, SIZE.0 * scale, SIZE.1 * scale, options)?;
        // Its own pacing never makes up for oversleeping.
        window.set_target_fps(0);
        Ok(Self {
            keys: Keys::attach(&mut window),
            painter: RowPainter::attach(&window),
            window,
            surface: Surface::default(),
            shown: None,
            focused: false,
            pointer: None,
            buttons: MouseButtons::default(),
            clipboard: None,
        })
    }

    fn mouse_events(&mut self, events: &mut Vec<Event>) {
        let in_pixels = |place: f32| (f64::from(place) / self.surface.scale) as i16;
        let place = self
            .window
            .get_unscaled_mouse_pos(MouseMode::Discard)
            .filter(|_| self.focused);
        let pointer = place.map(|(x, y)| (in_pixels(x), in_pixels(y)));
        if let (Some(from), Some(to)) = (std::mem::replace(&mut self.pointer, pointer), pointer)
            && from != to
        {
            let (right, down) = (to.0.saturating_sub(from.0), to.1.saturating_sub(from.1));
            events.push(Event::MouseMoved { right, down });
        }
        let buttons = MouseButtons {
            left: self.window.get_mouse_down(MouseButton::Left),
            right: self.window.get_mouse_down(MouseButton::Right),
        };
        if std::mem::replace(&mut self.buttons, buttons) != buttons {
            events.push(Event::MouseButtons(buttons));
        }
    }

    fn clipboard(&mut self) -> anyhow::Result<&mut Clipboard> {
        let clipboard = self.clipboard.take().map_or_else(Clipboard::new, Ok);
        Ok(self
            .clipboard
            .insert(clipboard.context("cannot reach the clipboard")?))
    }
}

impl Screen for Window {
    fn events(&mut self, mode: KeyMode) -> Vec<Event> {
        self.window.update();
        let mut events = self.keys.events(mode);
        let was_focused = std::mem::replace(&mut self.focused, self.window.is_active());
        if self.keys.take_lost_focus() || (was_focused && !self.focused) {
            events.push(Event::FocusLost);
        }
        self.mouse_events(&mut events);
        if !self.window.is_open() {
            events.push(Event::Close);
        }
        events
    }

    fn show(&mut self, mut view: View) {
        let size @ (width, height) = self.window.get_size();
        if width == 0 || height == 0 {
            return;
        }
        let uncovered = self.painter.as_mut().is_some_and(RowPainter::take_exposure);
        let intact =
            |shown: &View| !uncovered && size == self.surface.size() && shown.status == view.status;
        let before = self.shown.take().filter(intact);
        view.picture = framed(&view.picture);
        if before.as_ref() != Some(&view) {
            self.surface.draw(
                size,
                &view.picture,
                before.as_ref().map(|view| &view.picture),
            );
            overlay::draw(&mut self.surface, &view.status);
            match &mut self.painter {
                Some(painter) => painter.paint(&self.surface),
                // It fails only for a buffer that is smaller than the size given.
                None => drop(
                    self.window
                        .update_with_buffer(&self.surface.pixels, width, height),
                ),
            }
        }
        self.shown = Some(view);
    }

    fn is_terminal(&self) -> bool {
        false
    }

    fn copy(&mut self, text: &str) -> anyhow::Result<()> {
        self.clipboard()?
            .set_text(text)
            .context("cannot copy to the clipboard")
    }

    fn paste(&mut self) -> anyhow::Result<String> {
        self.clipboard()?
            .get_text()
            .ok()
            .context("the clipboard holds no text")
    }
}
