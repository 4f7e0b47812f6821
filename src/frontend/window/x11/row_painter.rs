//! Sends the X server only the rows that have changed.
//!
//! minifb sends the whole window every time, which takes far longer than emulating the machine.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ConnectionExt, CreateGCAux, EventMask, Gcontext, ImageFormat, ImageOrder, Window,
};
use x11rb::rust_connection::RustConnection;

use crate::frontend::window::surface::Surface;

/// The only depth at which the server's pixels are the same as ours.
const DEPTH: u8 = 24;
/// Well within the longest request, at any width.
const ROWS_PER_REQUEST: usize = 32;

/// A way to draw in the window.
pub struct RowPainter {
    connection: RustConnection,
    window: Window,
    context: Gcontext,
    bytes: Vec<u8>,
}

impl RowPainter {
    pub fn attach(window: &minifb::Window) -> Option<Self> {
        let (connection, window) = super::listen(window, EventMask::EXPOSURE)?;
        let setup = connection.setup();
        let suits = connection.get_geometry(window).ok()?.reply().ok()?.depth == DEPTH
            && setup.image_byte_order == ImageOrder::LSB_FIRST
            && setup
                .pixmap_formats
                .iter()
                .any(|format| (format.depth, format.bits_per_pixel) == (DEPTH, 32));
        let context = connection.generate_id().ok().filter(|_| suits)?;
        connection
            .create_gc(context, window, &CreateGCAux::new())
            .ok()?;
        Some(Self {
            connection,
            window,
            context,
            bytes: Vec::new(),
        })
    }

    /// Whether part of the window has been uncovered since the last call.
    pub fn take_exposure(&mut self) -> bool {
        std::iter::from_fn(|| self.connection.poll_for_event().ok()?).count() > 0
    }

    /// A failure means that the server has gone, which minifb reports.
    pub fn paint(&mut self, surface: &Surface) {
        let mut top = 0;
        for band in surface
            .fresh
            .chunk_by(bool::eq)
            .flat_map(|run| run.chunks(ROWS_PER_REQUEST))
        {
            if band[0] {
                let pixels = &surface.pixels[top * surface.width..][..band.len() * surface.width];
                self.bytes.resize(size_of_val(pixels), 0);
                for (bytes, pixel) in self.bytes.as_chunks_mut().0.iter_mut().zip(pixels) {
                    *bytes = pixel.to_le_bytes();
                }
                let (width, height) = (surface.width as u16, band.len() as u16);
                let _ = self.connection.put_image(
                    ImageFormat::Z_PIXMAP,
                    self.window,
                    self.context,
                    width,
                    height,
                    0,
                    top as i16,
                    0,
                    DEPTH,
                    &self.bytes,
                );
            }
            top += band.len();
        }
        let _ = self.connection.flush();
    }
}
